/* postfx
summary = "A diagonal band of light that sweeps over highlights and edges"
details = """
The band moves with --time, from the bottom left corner to the top right, and is in view for half of each
round. It shows where light-mask or sobel would be white, or through a mask."""
may-add = ["color"]

[params]
strength = { default = 0.5, range = [0, 100], help = "How much light the band adds" }
width = { default = 0.3, range = [0.001, 4], help = "Its half width, as a share of the picture's" }
speed = { default = 0.25, range = [-100, 100], help = "Rounds a second" }
phase = { default = 0.25, help = "Where in its round it is at time 0; 0.25 is the middle of the picture" }
color = { type = "color", default = "white", help = "Of the light" }
light = { default = 1, range = [0, 1000], help = "The threshold of the light mask" }
edge = { default = 0.25, range = [0, 100], help = "The threshold of the edge mask" }
mask = { type = "mask", help = "Where it shows, instead of those two" }

[[stage]]
name = "marks"
kind = "area"
reach = 1

[[stage]]
name = "sweep"
inputs = ["input", "marks", "mask"]
*/

#include "light.glsl"
#include "edges.glsl"

vec4 marks() { return vec4(is_light(tap(0, 0), light) || edge_strength() > edge); }

vec4 sweep(vec4 c, vec4 found, vec4 given) {
  float band = 1.0 - smoothstep(0.0, width, abs(uv.y - uv.x + 1.0 - 4.0 * fract(phase - speed * time)));
  return vec4(c.rgb + color * strength * band * (has_mask ? given.r : found.r), c.a);
}
