/* postfx
summary = "Scales the light"
space = "linear"
adds = []

[params]
stops = { default = 0.5, range = [-30, 30], help = "Each one doubles it" }

[let]
gain = "2 ^ stops"
*/

vec4 shade(vec4 c) { return vec4(c.rgb * gain, c.a); }
