/* postfx
summary = "Unsharp masking"
details = "The result is c + amount (c - blurred c)."
alpha = "premultiplied"
adds = []

[params]
amount = { default = 0.8, range = [0, 100], help = "How much of the detail is added" }
sigma = { default = 1, range = [0, 500], help = "How wide that detail is, in pixels" }
threshold = { default = 0, range = [0, 1], help = "Detail weaker than this, such as noise, is left alone" }

[[stage]]
name = "soft"
kind = "gaussian"
sigma = "sigma"

[[stage]]
name = "crisp"
inputs = ["input", "soft"]
*/

vec4 crisp(vec4 c, vec4 soft) {
  vec3 detail = c.rgb - soft.rgb * (c.a / max(soft.a, 1e-10));
  return vec4(c.rgb + amount * (detail - clamp(detail, -threshold, threshold)), c.a);
}
