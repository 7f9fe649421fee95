// What a GL Transition may use. The second picture is fitted to the first one's shape.

uniform float progress;
uniform float ratio;

uniform sampler2D pf_from;
uniform sampler2D pf_to;
uniform vec2 pf_to_scale;
uniform float pf_to_level;  // one for all pixels, or a seam would show wherever uv jumps
uniform bool pf_to_has_bars;

in vec2 pf_uv;

vec4 getFromColor(vec2 pf_at) { return textureLod(pf_from, pf_at, 0.0); }

vec4 getToColor(vec2 pf_at) {
  if (pf_to_scale != vec2(1.0)) pf_at = (clamp(pf_at, 0.0, 1.0) - 0.5) * pf_to_scale + 0.5;
  if (pf_to_has_bars && pf_at != clamp(pf_at, 0.0, 1.0)) return vec4(0.0, 0.0, 0.0, 1.0);
  return textureLod(pf_to, pf_at, pf_to_level);
}

vec4 transition(vec2);
