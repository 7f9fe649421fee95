/* postfx
summary = "The cathode formula taken literally, which the built-in effect is raced against"
adds = ["color"]

[[stage]]
name = "cells"
kind = "reduce"
factor = 4
anchor = "bottom-left"

[[stage]]
name = "blocks"
kind = "spread"
zoom = 4
reach = 0

[[stage]]
name = "glow"
kind = "area"
reach = 12
*/

ivec2 blocks_centre(vec2 inside) { return ivec2(0); }

vec4 blocks(vec2 inside, ivec2 cell) { return vec4(1.0); }

float decay(vec2 v) {
  float d = 0.7 * max(abs(v.x), 2.0 * abs(v.y)) + 0.3 * length(vec2(v.x, 2.0 * v.y));
  return 0.99 * (0.35 * exp2(-2.5 * d * d - 0.3) + 0.65 * 0.05 / (0.45 * d * d * d + 0.055));
}

vec4 glow() {
  vec2 xy = vec2(pixel.x, size.y - pixel.y);
  vec2 p = xy / 4.0 - 0.25;
  p.y += (mod(xy.x, 2.0) < 1.0 ? 0.03 : -0.03) + (mod(xy.x, 4.0) < 2.0 ? 0.02 : -0.02);
  vec3 sum = vec3(0.0);
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      vec2 cell = floor(p) + vec2(x, y);
      vec3 c = tap(ivec2(cell - floor(xy / 4.0)) * ivec2(4, -4)).rgb;
      vec2 v = cell + 0.5 - p;
      sum += 1.08 * pow(max(c, 1e-30), vec3(1.18)) *
             vec3(decay(v - vec2(0.0, 0.2)), decay(v - vec2(0.25, 0.0)), decay(v + vec2(0.25, 0.0)));
    }
  }
  return vec4(sum, 1.0);
}
