// How an area stage reads its input, at an offset in pixels from the current one.

vec4 tap(ivec2 offset) { return pf_tap(offset); }

vec4 tap(int x, int y) { return pf_tap(ivec2(x, y)); }

// Between pixels: bilinear.
vec4 tap(vec2 offset) {
  ivec2 corner = ivec2(floor(offset));
  vec2 part = fract(offset);
  return mix(mix(pf_tap(corner), pf_tap(corner + ivec2(1, 0)), part.x),
             mix(pf_tap(corner + ivec2(0, 1)), pf_tap(corner + ivec2(1, 1)), part.x), part.y);
}
