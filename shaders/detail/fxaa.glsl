/* postfx
summary = "Smooths jagged edges, after Lottes's FXAA"
details = "Each pixel on an edge finds how far the edge's step runs, and mixes in its share of the other side."
alpha = "premultiplied"
adds = []
reach = 8

[params]
amount = { default = 1, range = [0, 1], help = "How much of that share is mixed in" }
threshold = { default = 0.1, range = [0, 1], help = "The least contrast that counts as an edge" }
*/

#include "luma.glsl"

const int furthest = 8;

// Transparency counts, so that a black shape on nothing has an edge.
float level(ivec2 at) { return luma(tap(at).rgb) + 0.5 * tap(at).a; }

// Pixels to where the edge steps aside, and whether it steps toward this pixel's side.
vec2 end_of(ivec2 along, ivec2 across, float own, float other) {
  float middle = 0.5 * (own + other);
  for (int i = 1; i <= furthest; ++i) {
    float change = 0.5 * (level(i * along) + level(i * along + across)) - middle;
    if (abs(change) > 0.2499 * abs(other - own)) return vec2(float(i) - 0.5, change * (other - own) > 0.0);
  }
  return vec2(float(furthest) + 0.5, 0.0);
}

vec4 shade() {
  float own = level(ivec2(0));
  vec4 sides = vec4(level(ivec2(-1, 0)), level(ivec2(1, 0)), level(ivec2(0, -1)), level(ivec2(0, 1)));
  vec4 corners = vec4(level(ivec2(-1, -1)), level(ivec2(1, -1)), level(ivec2(-1, 1)), level(ivec2(1, 1)));
  float bend_down = 2.0 * abs(sides.z + sides.w - 2.0 * own) + abs(corners.x + corners.z - 2.0 * sides.x) + abs(corners.y + corners.w - 2.0 * sides.y);
  float bend_across = 2.0 * abs(sides.x + sides.y - 2.0 * own) + abs(corners.x + corners.y - 2.0 * sides.z) + abs(corners.z + corners.w - 2.0 * sides.w);
  // The nudges settle ties the same way on every driver.
  bool lies_flat = bend_down + 1e-5 > bend_across;
  vec2 pair = lies_flat ? sides.zw : sides.xy;
  bool is_first = abs(pair.x - own) + 1e-5 > abs(pair.y - own);
  float other = is_first ? pair.x : pair.y;
  if (abs(other - own) < threshold + 1e-5) return tap(0, 0);

  ivec2 along = ivec2(lies_flat, !lies_flat);
  ivec2 across = along.yx * (is_first ? -1 : 1);
  vec2 before = end_of(-along, across, own, other);
  vec2 after = end_of(along, across, own, other);
  vec2 nearer = before.x < after.x || (before.x == after.x && before.y > 0.0) ? before : after;
  float share = max(0.5 - nearer.x / (before.x + after.x), before.x + after.x == 1.0 ? 0.125 : 0.0);
  return mix(tap(0, 0), tap(across), amount * nearer.y * share);
}
