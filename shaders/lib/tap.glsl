// How an area stage reads its input, at an offset in pixels from the current one.

vec4 tap(ivec2 offset) { return pf_tap(offset); }

vec4 tap(int x, int y) { return pf_tap(ivec2(x, y)); }

// Between pixels: bilinear.
vec4 tap(vec2 offset) {
  ivec2 low = ivec2(floor(offset));
  ivec2 high = ivec2(ceil(offset));
  vec2 part = fract(offset);
  return mix(mix(tap(low), tap(high.x, low.y), part.x), mix(tap(low.x, high.y), tap(high), part.x), part.y);
}

// The same at a position in the input, whose first pixel has its centre at (0.5, 0.5).
vec4 tap_at(vec2 position) { return tap(position - 0.5 - vec2(pf_position)); }

vec4 pf_here() { return pf_tap(ivec2(0)); }

void pf_check_reach() {
  if (pf_strayed) atomicOr(pf_faults, 1u);
}
