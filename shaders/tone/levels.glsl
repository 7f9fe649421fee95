/* postfx
summary = "Sets the black point, the white point and the gamma between"
may-add = ["color"]

[params]
black = { type = "vec3", default = 0.05, range = [-100, 100], help = "What becomes black; one number, or one for each channel" }
white = { type = "vec3", default = 0.95, range = [-100, 100], help = "What becomes white" }
gamma = { default = 1, range = [0.01, 100], help = "Above 1 lightens the middle" }
out_black = { type = "vec3", default = 0, range = [-100, 100], help = "What black is in the result" }
out_white = { type = "vec3", default = 1, range = [-100, 100], help = "What white is in the result" }

[[check]]
that = "black_x < white_x && black_y < white_y && black_z < white_z"
else = "white must be above black"
*/

#include "power.glsl"

vec4 shade(vec4 c) { return vec4(mix(out_black, out_white, power((c.rgb - black) / (white - black), 1.0 / gamma)), c.a); }
