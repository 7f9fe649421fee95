/* postfx
summary = "Rounds each channel to a few levels, in a pattern that keeps the mean"
adds = []

[params]
levels = { type = "int", default = 4, range = [2, 65536], help = "Black and white included" }
pattern = { choices = ["bayer", "noise"], default = "bayer", help = "An ordered 8x8 grid, or noise from --seed" }
*/

#include "random.glsl"

// Bayer's order: the bits of the position, interleaved and reversed.
float bayer(ivec2 at) {
  int a = at.x ^ at.y;
  int b = at.y;
  return (float((a & 1) << 5 | (b & 1) << 4 | (a & 2) << 2 | (b & 2) << 1 | (a & 4) >> 1 | (b & 4) >> 2) + 0.5) / 64.0;
}

vec4 shade(vec4 c) {
  float nudge = pattern == pattern_bayer ? bayer(ivec2(pixel)) : mix(0.001, 0.999, hash(ivec2(pixel), seed));
  return vec4(floor(c.rgb * float(levels - 1) + nudge) / float(levels - 1), c.a);
}
