/* postfx
summary = "Mirrors the picture"
space = "any"
adds = []

[params]
direction = { choices = ["horizontal", "vertical", "both"], default = "horizontal", help = "Horizontal swaps left and right" }

[let]
across = "direction != direction_vertical"
down = "direction != direction_horizontal"

[[stage]]
name = "mirrored"
kind = "area"
reach = 0
map = ["1 - 2 * across", "0", "across * input_width", "0", "1 - 2 * down", "down * input_height"]
*/

vec4 mirrored() { return tap(0, 0); }
