/* postfx
summary = "Adds a constant to every channel"
adds = []

[params]
amount = { default = 0.1, range = [-1, 1], help = "What is added; 1 is the whole way from black to white" }
*/

vec4 shade(vec4 c) { return vec4(c.rgb + amount, c.a); }
