/* postfx
summary = "Turns each pixel black or white"
adds = []

[params]
level = { default = 0.5, range = [0, 1000], help = "The grey level from which a pixel is white" }
*/

#include "luma.glsl"

vec4 shade(vec4 c) { return vec4(vec3(luma(c.rgb) >= level - 1e-6), c.a); }
