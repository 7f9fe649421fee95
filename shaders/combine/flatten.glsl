/* postfx
summary = "Lays the picture over a colour, and removes its alpha"
alpha = "premultiplied"
may-add = ["color"]
opaque = true

[params]
color = { type = "color", default = "white", help = "What shows through" }
*/

vec4 shade(vec4 c) { return vec4(c.rgb + (1.0 - clamp(c.a, 0.0, 1.0)) * color, 1.0); }
