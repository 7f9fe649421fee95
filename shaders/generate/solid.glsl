/* postfx
summary = "One colour"
details = "It ignores its input. Give --size instead of one."
may-add = ["color", "alpha"]

[params]
color = { type = "rgba", default = 0.5, help = "It may be transparent" }
*/

vec4 shade(vec4 ignored) { return color; }
