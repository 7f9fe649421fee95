/* postfx
summary = "Gives the negative"
adds = []
*/

vec4 shade(vec4 c) { return vec4(1.0 - c.rgb, c.a); }
