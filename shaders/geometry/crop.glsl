/* postfx
summary = "Cuts out a rectangle"
details = "A side that is left out keeps its length, and an offset that is left out centres the rectangle."
space = "any"
adds = []

[params]
width = { type = "int", range = [1, 1000000], help = "In pixels" }
height = { type = "int", range = [1, 1000000], help = "In pixels" }
x = { type = "int", range = [0, 1000000], help = "Pixels cut from the left" }
y = { type = "int", range = [0, 1000000], help = "Pixels cut from the top" }
aspect = { range = [0.001, 1000], help = "Instead of a size: the largest rectangle of this shape, such as 16/9" }

[let]
new_width = "has_width ? width : has_aspect ? clamp(round(input_height * aspect), 1, input_width) : max(input_width - x, 1)"
new_height = "has_height ? height : has_aspect ? clamp(round(input_width / aspect), 1, input_height) : max(input_height - y, 1)"
left = "has_x ? x : max(floor((input_width - new_width) / 2), 0)"
top = "has_y ? y : max(floor((input_height - new_height) / 2), 0)"

[[check]]
that = "has_aspect ? has_width + has_height == 0 : has_width || has_height || has_x || has_y"
else = "give a width, a height or both; or else an aspect"

[[check]]
that = "left + new_width <= input_width && top + new_height <= input_height"
else = "{new_width}x{new_height} at {left},{top} does not lie inside {input_width}x{input_height}"

[[stage]]
name = "cut"
kind = "area"
reach = 0
width = "new_width"
height = "new_height"
map = ["1", "0", "left", "0", "1", "top"]
*/

vec4 cut() { return tap(0, 0); }
