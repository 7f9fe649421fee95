/* postfx
summary = "Makes the highlights glow"
details = "On a transparent picture, alpha grows just enough to hold the glow."
space = "mix"
adds = []

[params]
threshold = { default = 0.6, range = [0, 1000], help = "Only the light above this glows; white is 1" }
sigma = { default = 16, range = [0, 500], help = "How far the glow spreads, in pixels" }
strength = { default = 1, range = [0, 100], help = "How much of the glow is added" }
levels = { type = "int", default = 1, range = [1, 8], help = "Glows to average, each twice as wide as the last" }

[[stage]]
name = "highlights"

[[stage]]
name = "glow"
kind = "gaussian"
sigma = "sigma"
octaves = "levels"

[[stage]]
name = "add"
inputs = ["input", "glow"]
*/

// Colours are premultiplied, so the threshold is too.
vec4 highlights(vec4 c) { return vec4(max(c.rgb - threshold * c.a, 0.0), c.a); }

float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }

vec4 add(vec4 c, vec4 glow) {
  vec3 light = strength * glow.rgb;
  // Alpha holds a colour once it is as large as every channel. It grows for the glow alone, not
  // for a colour that was past white already.
  float needed = min(brightest(c.rgb + light), c.a + brightest(light));
  return vec4(c.rgb + light, max(c.a, min(needed, 1.0)));
}
