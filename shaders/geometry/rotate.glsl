/* postfx
summary = "Turns the picture about its centre"
details = "Quarter turns move the pixels and change none. Other angles use Catmull-Rom interpolation."
space = "mix"
may-add = ["color", "alpha"]

[params]
angle = { default = 90, help = "In degrees, clockwise" }
expand = { default = true, help = "Grow the picture to hold the corners" }
color = { type = "rgba", default = "transparent", help = "Of what the picture does not cover" }

[let]
square = "mod(angle, 90) == 0"
c = "square ? round(cos(angle * pi / 180)) : cos(angle * pi / 180)"
s = "square ? round(sin(angle * pi / 180)) : sin(angle * pi / 180)"
exact = "square && (expand || s == 0 || input_width == input_height)"
new_width = "expand ? ceil(abs(c) * input_width + abs(s) * input_height - 1e-6) : input_width"
new_height = "expand ? ceil(abs(s) * input_width + abs(c) * input_height - 1e-6) : input_height"
x = "(input_width - c * new_width - s * new_height) / 2"
y = "(input_height + s * new_width - c * new_height) / 2"

[[stage]]
name = "moved"
kind = "area"
role = "move"
when = "exact"
reach = 0
width = "new_width"
height = "new_height"
map = ["c", "s", "x", "-s", "c", "y"]

[[stage]]
name = "turned"
kind = "area"
when = "exact == 0"
reach = 2
width = "new_width"
height = "new_height"
map = ["c", "s", "x", "-s", "c", "y"]
*/

vec4 moved() { return tap(0, 0); }

vec4 catmull_rom(float t) {
  return 0.5 * vec4(((2.0 - t) * t - 1.0) * t, (3.0 * t - 5.0) * t * t + 2.0, ((4.0 - 3.0 * t) * t + 1.0) * t, (t - 1.0) * t * t);
}

vec4 row(int left, int top, vec4 weights) {
  return mat4(tap(left, top), tap(left + 1, top), tap(left + 2, top), tap(left + 3, top)) * weights;
}

vec4 turned() {
  vec2 past_centre = fract(mapped) - 0.5;
  ivec2 first = ivec2(floor(past_centre)) - 1;
  vec4 across = catmull_rom(fract(past_centre.x));
  vec4 inside = mat4(row(first.x, first.y, across), row(first.x, first.y + 1, across), row(first.x, first.y + 2, across),
                     row(first.x, first.y + 3, across)) * catmull_rom(fract(past_centre.y));
  vec2 cover = clamp(min(mapped, input_size - mapped) + 0.5, 0.0, 1.0);
  return mix(color, inside, cover.x * cover.y);
}
