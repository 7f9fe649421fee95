/* postfx
summary = "A weighted sum of each pixel's neighbours"
details = "The weights run row by row from the top left, and lie over the picture as they are written."
adds = []
reach = "(sqrt(weights_count) - 1) / 2"

[params]
weights = { counts = [9, 25, 49], default = [0, -1, 0, -1, 5, -1, 0, -1, 0], help = "A square of 3, 5 or 7" }
divisor = { range = [0.000001, 1000000000], help = "By default the sum of the weights, unless that is 0" }
offset = { default = 0, range = [-100, 100], help = "Added at the end" }
*/

#include "neighbour.glsl"

const int radius = weights.length() == 9 ? 1 : weights.length() == 25 ? 2 : 3;

vec4 term(int x, int y) {
  if (max(abs(x), abs(y)) > radius) return vec4(0.0);
  return vec4(neighbour(x, y), 1.0) * weights[clamp((y + radius) * (2 * radius + 1) + x + radius, 0, weights.length() - 1)];
}

vec4 row(int y) { return term(-3, y) + term(-2, y) + term(-1, y) + term(0, y) + term(1, y) + term(2, y) + term(3, y); }

vec4 shade() {
  vec4 sum = row(-3) + row(-2) + row(-1) + row(0) + row(1) + row(2) + row(3);
  return vec4(sum.rgb / (has_divisor ? divisor : abs(sum.a) > 1e-5 ? sum.a : 1.0) + offset, tap(0, 0).a);
}
