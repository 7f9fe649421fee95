/* postfx
summary = "White where the picture is bright, and black elsewhere"
adds = []

[params]
threshold = { default = 1, range = [0, 1000], help = "What the brightest channel must reach" }
*/

#include "light.glsl"

vec4 shade(vec4 c) { return vec4(vec3(is_light(c, threshold)), c.a); }
