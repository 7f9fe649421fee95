/* postfx
summary = "Lets what was bright in earlier frames fade slowly"
space = "mix"
adds = []

[params]
keep = { default = 0.8, range = [0, 1], help = "The share of the light that is left after a frame" }

[[stage]]
name = "linger"
inputs = ["input", "previous"]
*/

vec4 linger(vec4 now, vec4 before) { return max(now, keep * before); }
