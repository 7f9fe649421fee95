/* postfx
summary = "Shows two or three results side by side, for before and after"
details = """
The input is on the right. In the layout strips the size is kept, and each result shows its own part of
the picture. In the layout row each is shown whole."""
may-add = ["color"]

[params]
left = { type = "picture", default = "@source", help = "The first result" }
middle = { type = "picture", help = "One between the two" }
layout = { choices = ["strips", "row"], default = "strips", help = "How they share the picture" }
position = { default = 0.5, range = [0, 1], help = "Where two strips meet" }
border = { type = "int", default = 2, range = [0, 1000], help = "Pixels between the results" }
color = { type = "color", default = "white", help = "Of the borders" }

[let]
count = "2 + has_middle"
first_end = "round(input_width * (has_middle ? 1 / 3 : position) - border / 2)"
last_end = "has_middle ? round(input_width * 2 / 3 - border / 2) : first_end"

[[stage]]
name = "first"
function = "fitted"
when = "layout == layout_row"
inputs = ["input", "left"]

[[stage]]
name = "second"
function = "fitted"
when = "layout == layout_row"
inputs = ["input", "middle"]

[[stage]]
name = "strips"
when = "layout == layout_strips"
inputs = ["input", "left", "middle"]

[[stage]]
name = "row"
kind = "area"
when = "layout == layout_row"
lookups = ["first", "second"]
reach = 0
width = "count * (input_width + border) - border"
map = ["1", "0", "(1 - count) * (input_width + border)", "0", "1", "0"]
*/

vec4 fitted(vec4 c, vec4 other) { return other; }

vec4 strips(vec4 c, vec4 a, vec4 b) {
  vec2 past = pixel.x - vec2(first_end, last_end);
  if ((past.x > 0.0 && past.x < float(border)) || (past.y > 0.0 && past.y < float(border))) return vec4(color, 1.0);
  return past.x < 0.0 ? a : past.y < 0.0 ? b : c;
}

vec4 row() {
  int pitch = int(input_size.x) + border;
  int panel = int(pixel.x) / pitch;
  ivec2 at = ivec2(pixel) - ivec2(panel * pitch, 0);
  if (at.x >= int(input_size.x)) return vec4(color, 1.0);
  return mapped.x > 0.0 ? tap(0, 0) : panel == 0 ? first_at(at) : second_at(at);
}
