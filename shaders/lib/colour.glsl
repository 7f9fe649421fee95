// The steps that the planner and the front ends insert. Below zero, sRGB's straight segment runs on.

vec4 pf_copy(vec4 c) { return c; }

vec4 pf_opaque(vec4 c) { return vec4(c.rgb, 1.0); }

// One NaN or infinity would spoil every pixel that a blur mixes it into. The test is on the bits,
// since drivers may assume that floats are finite.
vec4 pf_finite(vec4 c) {
  uvec4 bits = floatBitsToUint(c);
  const uvec4 infinity = uvec4(0x7F800000u);
  return mix(c, vec4(equal(bits, infinity)), equal(bits & infinity, infinity));
}

vec4 pf_premultiply(vec4 c) { return vec4(c.rgb * c.a, c.a); }

vec4 pf_premultiply_keeping_light(vec4 c) { return c.a > 1e-20 ? pf_premultiply(c) : c; }

vec4 pf_unpremultiply(vec4 c) { return c.a > 1e-20 ? vec4(c.rgb / c.a, c.a) : c; }

vec4 pf_flatten(vec4 c, float red, float green, float blue) {
  return vec4(c.rgb + (1.0 - clamp(c.a, 0.0, 1.0)) * vec3(red, green, blue), 1.0);
}

vec4 pf_with_alpha(vec4 c, vec4 other) { return vec4(c.rgb, other.a); }

vec4 pf_without_alpha(vec4 c) { return vec4(c.rgb, 0.0); }

// `own` is what a shader gave for pictures without alpha; see import/carried_alpha.h.
vec4 pf_mask_own_alpha(vec4 c, vec4 own, vec4 coverage) {
  return vec4(c.rgb, clamp(c.a - own.a * (1.0 - coverage.a), 0.0, 1.0));
}

vec4 pf_mask(vec4 c) { return vec4(clamp(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722)), 0.0, 1.0) * clamp(c.a, 0.0, 1.0)); }

vec4 pf_fade(vec4 before, vec4 after, float opacity) { return mix(before, after, opacity); }

vec4 pf_fade(vec4 before, vec4 after, vec4 mask, float opacity) { return mix(before, after, opacity * mask.r); }

// Where the straight segment is chosen, the power may be NaN; a boolean mix never passes it on.

vec3 pf_decode_base(vec4 c) { return c.rgb * (1.0 / 1.055) + 0.055 / 1.055; }

vec4 pf_decoded(vec4 c, vec3 power) {
  return vec4(mix(power, c.rgb * (1.0 / 12.92), lessThanEqual(c.rgb, vec3(0.04045))), c.a);
}

vec4 pf_encoded(vec4 c, vec3 power) {
  return vec4(mix(1.055 * power - 0.055, c.rgb * 12.92, lessThanEqual(c.rgb, vec3(0.0031308))), c.a);
}

vec4 pf_decode(vec4 c) { return pf_decoded(c, pow(pf_decode_base(c), vec3(2.4))); }

vec4 pf_encode(vec4 c) { return pf_encoded(c, pow(c.rgb, vec3(1.0 / 2.4))); }

// A profile's own curve, as ICC's parametric type 4.

vec4 pf_decode(vec4 x, float g, float a, float b, float c, float d, float e, float f) {
  return vec4(mix(pow(max(a * x.rgb + b, 1e-12), vec3(g)) + e, c * x.rgb + f, lessThanEqual(x.rgb, vec3(d))), x.a);
}

vec4 pf_encode(vec4 y, float g, float a, float b, float c, float d, float e, float f) {
  vec3 power = (pow(max(y.rgb - e, 1e-30), vec3(1.0 / g)) - b) / a;
  return vec4(mix(power, (y.rgb - f) / c, lessThanEqual(y.rgb, vec3(c * d + f))), y.a);
}

// For 8-bit results: the same curves to a relative error of 0.00004, a hundredth of a level, at
// half the cost on llvmpipe. A float's bits are nearly its logarithm, so scaling them gives a rough
// power y. Multiplying out shows how far off y is, and a minimax polynomial in that corrects it.

vec3 pf_rough_power(vec3 x, float exponent, float bias) {
  return intBitsToFloat(ivec3(vec3(floatBitsToInt(x)) * exponent + bias));
}

vec4 pf_decode_quickly(vec4 c) {
  vec3 x = pf_decode_base(c);
  vec3 y = pf_rough_power(x, -1.0 / 5.0, 1277900000.0);
  vec3 xy = x * y;
  vec3 y2 = y * y;
  vec3 off = xy * (y2 * y2);
  vec3 correction = (1.01125735 - 0.426866206 * off) * ((off - 1.7767298) * off + 2.48786607);
  return pf_decoded(c, xy * xy * xy * correction);
}

vec4 pf_encode_quickly(vec4 c) {
  vec3 x = c.rgb;
  vec3 y = pf_rough_power(x, -1.0 / 12.0, 1153700000.0);
  vec3 root = sqrt(x);
  vec3 off = sqrt(root) * y * y * y;
  return pf_encoded(c, root * y * ((0.222785655 * off - 0.779938992) * off + 1.55715382));
}
