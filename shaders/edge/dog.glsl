/* postfx
summary = "The difference of two Gaussian blurs, or line art made from it"
details = """
D is the grey level blurred by sigma, less the same blurred by ratio times sigma. It is shown as
0.5 + gain D. With a threshold, pixels where -D passes it are inked, on white."""
adds = []

[params]
sigma = { default = 1, range = [0, 100], help = "The narrower blur, in pixels" }
ratio = { default = 1.6, range = [1, 20], help = "How much wider the other is" }
threshold = { range = [0, 1], help = "Draw line art; 0.005 suits a photograph" }
softness = { default = 0.01, range = [0, 1], help = "How much further -D must go for full ink" }
gain = { default = 4, range = [0, 1000], help = "The contrast, without a threshold" }

[[stage]]
name = "narrow"
kind = "gaussian"
sigma = "sigma"

[[stage]]
name = "wide"
kind = "gaussian"
inputs = ["input"]
sigma = "sigma * ratio"

[[stage]]
name = "draw"
inputs = ["input", "narrow", "wide"]
*/

#include "luma.glsl"

vec4 draw(vec4 c, vec4 narrow, vec4 wide) {
  float d = luma(narrow.rgb - wide.rgb);
  float paper = 1.0 - smoothstep(0.0, max(softness, 1e-6), -d - threshold);
  return vec4(vec3(has_threshold ? paper : 0.5 + gain * d), c.a);
}
