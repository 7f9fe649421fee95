/* postfx
summary = "Lightens or darkens the middle tones"
details = "The result is c ^ (1 / amount)."
adds = []

[params]
amount = { default = 1.2, range = [0.01, 100], help = "Above 1 lightens" }
*/

#include "power.glsl"

vec4 shade(vec4 c) { return vec4(power(c.rgb, 1.0 / amount), c.a); }
