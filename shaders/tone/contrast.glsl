/* postfx
summary = "Scales the distance from mid grey"
adds = []

[params]
amount = { default = 1.2, range = [0, 100], help = "0 gives flat grey, and 1 changes nothing" }
*/

vec4 shade(vec4 c) { return vec4(c.rgb * amount + (0.5 - 0.5 * amount), c.a); }
