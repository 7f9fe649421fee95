/* postfx
summary = "Lays another picture over this one, in a blend mode"
details = """
The modes and their treatment of alpha are those of CSS. A picture of another size is stretched to fit.
Like any pass, it takes opacity= and mask=."""
adds = []

[params]
with = { type = "picture", required = true, help = "The upper picture" }
mode = { choices = ["normal", "add", "subtract", "multiply", "screen", "overlay", "soft-light", "hard-light", "darken", "lighten", "difference", "exclusion", "color-dodge", "color-burn"], default = "normal", help = "How the two combine" }

[[stage]]
name = "blended"
inputs = ["input", "with"]
*/

vec3 hard_light(vec3 b, vec3 s) { return mix(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, lessThanEqual(s, vec3(0.5))); }

vec3 soft_light(vec3 b, vec3 s) {
  vec3 lifted = mix(sqrt(max(b, 0.0)), ((16.0 * b - 12.0) * b + 4.0) * b, lessThanEqual(b, vec3(0.25)));
  return b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
}

// b is below, and s on top.
vec3 combined(vec3 b, vec3 s) {
  if (mode == mode_add) return b + s;
  if (mode == mode_subtract) return b - s;
  if (mode == mode_multiply) return b * s;
  if (mode == mode_screen) return b + s - b * s;
  if (mode == mode_overlay) return hard_light(s, b);
  if (mode == mode_soft_light) return soft_light(b, s);
  if (mode == mode_hard_light) return hard_light(b, s);
  if (mode == mode_darken) return min(b, s);
  if (mode == mode_lighten) return max(b, s);
  if (mode == mode_difference) return abs(b - s);
  if (mode == mode_exclusion) return b + s - 2.0 * b * s;
  if (mode == mode_color_dodge) return min(b / max(1.0 - s, 1e-6), 1.0);
  if (mode == mode_color_burn) return 1.0 - min((1.0 - b) / max(s, 1e-6), 1.0);
  return s;
}

vec4 blended(vec4 below, vec4 top) {
  float alpha = top.a + below.a * (1.0 - top.a);
  return vec4(mix(below.rgb, mix(top.rgb, combined(below.rgb, top.rgb), below.a), top.a / max(alpha, 1e-10)), alpha);
}
