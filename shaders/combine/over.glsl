/* postfx
summary = "Places a picture, such as a watermark, on top"
details = "Like any pass, it takes opacity=."
space = "mix"
may-add = ["color"]

[params]
with = { type = "picture", required = true, help = "The picture on top" }
position = { type = "vec2", default = [1, 1], range = [-10, 10], help = "0,0 is the top left corner, and 1,1 the bottom right" }
scale = { range = [0.0001, 10], help = "Its width, as a share of this picture's; by default it keeps its size" }
margin = { type = "int", default = 16, range = [0, 100000], help = "Pixels between it and the border, where there is room" }

[let]
w = "has_scale ? max(1, round(scale * input_width)) : with_width"
h = "max(1, round(with_height * w / with_width))"
gap_x = "clamp((input_width - w) / 2, 0, margin)"
gap_y = "clamp((input_height - h) / 2, 0, margin)"
left = "round(gap_x + (input_width - w - 2 * gap_x) * position_x)"
top = "round(gap_y + (input_height - h - 2 * gap_y) * position_y)"

[[stage]]
name = "sized"
kind = "effect"
inputs = ["with"]
when = "has_scale"
pass = "resize:{w}:{h}:fit=fill"

[[stage]]
name = "placed"
kind = "area"
role = "data"
reach = 0
width = "input_width"
height = "input_height"
map = ["1", "0", "-left", "0", "1", "-top"]

[[stage]]
name = "cover"
inputs = ["input", "placed"]
*/

vec4 placed() { return mapped == clamp(mapped, vec2(0.0), vec2(w, h)) ? tap(0, 0) : vec4(0.0); }

vec4 cover(vec4 below, vec4 above) { return above + below * (1.0 - above.a); }
