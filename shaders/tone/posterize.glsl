/* postfx
summary = "Rounds each channel to a few levels"
adds = []

[params]
levels = { type = "int", default = 5, range = [2, 65536], help = "Black and white included" }
*/

vec4 shade(vec4 c) { return vec4(floor(c.rgb * float(levels - 1) + 0.5001) / float(levels - 1), c.a); }
