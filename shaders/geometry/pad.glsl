/* postfx
summary = "Adds a border, or fills the picture out to a size"
may-add = ["color", "alpha"]

[params]
border = { type = "int", range = [0, 100000], help = "Pixels on every side: 16, or 0 with a size" }
color = { type = "rgba", default = "black", help = "Of what is added; it may be transparent" }
width = { type = "int", range = [1, 1000000], help = "The least width of the result" }
height = { type = "int", range = [1, 1000000], help = "The least height" }
position = { type = "vec2", default = [0.5, 0.5], range = [0, 1], help = "Where the picture lies within that size" }

[let]
edge = "has_border ? border : has_width || has_height ? 0 : 16"
new_width = "max(width, input_width + 2 * edge)"
new_height = "max(height, input_height + 2 * edge)"
left = "edge + floor((new_width - input_width - 2 * edge) * position_x)"
top = "edge + floor((new_height - input_height - 2 * edge) * position_y)"

[[stage]]
name = "padded"
kind = "area"
reach = 0
width = "new_width"
height = "new_height"
map = ["1", "0", "-left", "0", "1", "-top"]
*/

vec4 padded() { return mapped == clamp(mapped, vec2(0.0), input_size) ? tap(0, 0) : color; }
