/* postfx
summary = "Shows the strength of edges"
details = "Without a threshold, the strength G is shown as the grey G / 4."
reach = 1

[params]
threshold = { range = [0, 100], help = "Draw only the edges that are stronger, on black" }
color = { type = "color", default = "white", help = "The colour of those edges" }
*/

#include "edges.glsl"

vec4 shade() {
  float strength = edge_strength();
  vec3 shown = has_threshold ? color * float(strength > threshold) : vec3(strength / 4.0);
  return vec4(shown, tap(0, 0).a);
}
