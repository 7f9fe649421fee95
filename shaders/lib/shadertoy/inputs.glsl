// What Shadertoy gives a pass, besides the four channels, whose types depend on what they hold.

#define HW_PERFORMANCE 1

// The importer puts these in place of GL_ES and __VERSION__, to take the branches that WebGL does.
#define PF_GL_ES 1
#define PF_VERSION 300

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];

// A failed assertion paints its pixel red, green, blue or yellow.
int pf_failed = -1;
void st_assert(bool pf_holds, int pf_colour) { if (!pf_holds) pf_failed = max(pf_failed, clamp(pf_colour, 0, 3)); }
void st_assert(bool pf_holds) { st_assert(pf_holds, 0); }

out vec4 pf_result;

void pf_entry(inout vec4 pf_colour, vec2 pf_pixel);

vec4 pf_shade() {
  vec4 colour = vec4(0.0, 0.0, 0.0, 1.0);
  pf_entry(colour, gl_FragCoord.xy);
  return pf_failed < 0 ? colour : vec4(pf_failed == 0 || pf_failed == 3, pf_failed == 1 || pf_failed == 3, pf_failed == 2, true);
}
