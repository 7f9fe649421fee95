/* postfx
summary = "Removes the colour"
adds = []

[params]
weights = { type = "vec3", default = [0.2126, 0.7152, 0.0722], range = [-10, 10], help = "Of red, green and blue" }
*/

vec4 shade(vec4 c) { return vec4(vec3(dot(c.rgb, weights)), c.a); }
