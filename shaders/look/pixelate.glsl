/* postfx
summary = "Blocks of the mean colour"
space = "mix"
adds = []

[params]
size = { type = "int", default = 8, range = [1, 128], help = "Pixels across a block" }

[[stage]]
name = "means"
kind = "reduce"
factor = "size"

[[stage]]
name = "blocks"
kind = "area"
reach = 0
width = "input_width"
height = "input_height"
map = ["1 / size", "0", "0", "0", "1 / size", "0"]
*/

vec4 blocks() { return tap(0, 0); }
