/* postfx
summary = "Darkens the picture along its edges"
adds = []
reach = 1

[params]
threshold = { default = 0.25, range = [0, 100], help = "The Sobel strength above which a pixel is an edge" }
darken = { default = 0.5, range = [0, 1], help = "How much an edge loses; 1 makes it black" }
*/

#include "edges.glsl"

vec4 shade() {
  vec4 c = tap(0, 0);
  return vec4(edge_strength() > threshold ? c.rgb * (1.0 - darken) : c.rgb, c.a);
}
