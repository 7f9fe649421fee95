/* postfx
summary = "Dots of ink, as in print"
may-add = ["color"]

[params]
size = { default = 8, range = [2, 500], help = "Pixels from one dot to the next" }
angle = { default = 45, help = "Of the black screen, in degrees; the others follow it" }
inks = { choices = ["cmyk", "black"], default = "cmyk", help = "Four screens, or one" }

[[stage]]
name = "soft"
kind = "gaussian"
sigma = "size / 6"

[[stage]]
name = "printed"
inputs = ["input", "soft"]
*/

#include "luma.glsl"

// How much of this pixel is inked. Dots grow until they touch at half cover, and then the holes
// between them shrink.
float screen(float cover, float turn) {
  float a = radians(angle + turn);
  vec2 cell = abs(fract(mat2(cos(a), -sin(a), sin(a), cos(a)) * pixel / size) - 0.5);
  float to_dot = length(cell);
  float to_hole = length(0.5 - cell);
  float rank = to_dot < to_hole ? min(3.14159 * to_dot * to_dot, 0.5) : max(1.0 - 3.14159 * to_hole * to_hole, 0.5);
  float blur = min(6.28318 * min(to_dot, to_hole) / size + 0.01, 2.0 * min(rank, 1.0 - rank) + 1e-4);
  return clamp((cover - rank) / blur + 0.5, 0.0, 1.0);
}

vec4 printed(vec4 c, vec4 soft) {
  vec3 paper = clamp(soft.rgb, 0.0, 1.0);
  if (inks == inks_black) return vec4(vec3(1.0 - screen(1.0 - luma(paper), 0.0)), c.a);
  float white = max(max(paper.r, paper.g), max(paper.b, 1e-4));
  vec3 cmy = 1.0 - paper / white;
  vec3 inked = vec3(screen(cmy.r, -30.0), screen(cmy.g, 30.0), screen(cmy.b, -45.0));
  return vec4((1.0 - inked) * (1.0 - screen(1.0 - white, 0.0)), c.a);
}
