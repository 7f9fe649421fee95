// What a player does between the stages. Planes are full-range BT.709.

const vec3 luma_weights = vec3(0.2126, 0.7152, 0.0722);
const vec2 chroma_spans = 2.0 * (1.0 - luma_weights.br);

vec4 opaque(vec4 c) { return vec4(c.rgb, 1.0); }

vec4 clipped(vec4 c) { return vec4(clamp(c.rgb, 0.0, 1.0), 1.0); }

vec4 alpha_of(vec4 c) { return vec4(c.a, 0.0, 0.0, 1.0); }

vec4 with_alpha(vec4 c, vec4 plane) { return vec4(c.rgb, clamp(plane.x, 0.0, 1.0)); }

vec4 luma_of(vec4 c) { return vec4(dot(c.rgb, luma_weights), 0.0, 0.0, 1.0); }

vec4 chroma_of(vec4 c) { return vec4((c.br - dot(c.rgb, luma_weights)) / chroma_spans + 0.5, 0.0, 1.0); }

vec4 merged(vec4 luma, vec4 chroma) { return vec4(luma.x, chroma.xy, 1.0); }

vec4 to_rgb(vec4 c) {
  vec2 blue_red = (c.yz - 0.5) * chroma_spans;
  return vec4(c.x + vec3(blue_red.y, -dot(blue_red, luma_weights.br) / luma_weights.g, blue_red.x), 1.0);
}

vec4 to_linear(vec4 c) { return pf_decode(c); }

vec4 from_linear(vec4 c) { return pf_encode(c); }

// The players' default sigmoid, scaled to run through 0 and 1.
float logistic(float x) { return 1.0 / (1.0 + exp(6.5 * (0.75 - x))); }

vec4 to_sigmoid(vec4 c) {
  vec3 height = mix(vec3(logistic(0.0)), vec3(logistic(1.0)), clamp(c.rgb, 0.0, 1.0));
  return vec4(0.75 - log(1.0 / height - 1.0) / 6.5, c.a);
}

vec4 from_sigmoid(vec4 c) {
  vec3 x = clamp(c.rgb, 0.0, 1.0);
  vec3 height = vec3(logistic(x.r), logistic(x.g), logistic(x.b));
  return vec4((height - logistic(0.0)) / (logistic(1.0) - logistic(0.0)), c.a);
}

float scaler_weight(float offset) { return lanczos(abs(offset)); }
