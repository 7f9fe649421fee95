/* postfx
summary = "Fits light of any strength between black and white"
details = """
reinhard is L / (1 + L). aces is Narkowicz's fit to the ACES curve, with more contrast. agx is Wrensch's
fit to Sobotka's AgX, in which bright colours fade to white."""
space = "linear"
adds = []

[params]
operator = { choices = ["aces", "reinhard", "agx"], default = "aces", help = "The curve" }
exposure = { default = 0, range = [-30, 30], help = "Stops that are added first" }

[let]
gain = "2 ^ exposure"
*/

#include "power.glsl"

// Its rows add up to 1, so grey stays grey.
const mat3 inset = mat3(0.842440, 0.042330, 0.042378, 0.078366, 0.878504, 0.078442, 0.079194, 0.079166, 0.879180);

vec3 agx(vec3 light) {
  vec3 x = clamp((log2(max(inset * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
  vec3 shown = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return power(inverse(inset) * shown, 2.2);
}

vec4 shade(vec4 c) {
  vec3 x = clamp(c.rgb * gain, 0.0, 1e15);
  if (operator == operator_reinhard) return vec4(x / (1.0 + x), c.a);
  if (operator == operator_agx) return vec4(agx(x), c.a);
  return vec4(min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0), c.a);
}
