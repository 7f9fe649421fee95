/* postfx
summary = "Changes the size"
details = """
With one side, or a scale, the aspect is kept. With both sides, fit=inside shrinks or grows the picture
until it just fits, cover fills the size and crops the rest evenly, and fill stretches."""
space = "mix"
adds = []

[params]
width = { type = "int", range = [1, 1000000], help = "In pixels" }
height = { type = "int", range = [1, 1000000], help = "In pixels" }
scale = { range = [0.00001, 1000], help = "A factor, instead of a size" }
fit = { choices = ["inside", "cover", "fill"], default = "inside", help = "What to do when both sides are given" }
filter = { choices = ["lanczos", "mitchell", "bilinear", "box", "nearest"], default = "lanczos", help = "From the sharpest to the plainest" }
grow = { default = true, help = "If false, a picture that already fits inside keeps its size" }

[let]
across = "has_width ? width / input_width : has_height ? height / input_height : has_scale ? scale : 1"
down = "has_height ? height / input_height : across"
factor = "fit == fit_cover ? max(across, down) : min(across, down, grow ? across : 1)"
exact = "has_width && has_height && fit != fit_inside"
new_width = "exact ? width : max(1, round(input_width * factor))"
new_height = "exact ? height : max(1, round(input_height * factor))"
span_x = "fit == fit_cover ? across / factor : 1"
span_y = "fit == fit_cover ? down / factor : 1"
shrink = "min(input_width * span_x / new_width, input_height * span_y / new_height)"
# Averaging cells first is far quicker, and does not show while three are left for each new pixel.
cell = "filter < filter_box ? clamp(floor(shrink / 3), 1, 128) : 1"
support = "filter == filter_lanczos ? 3 : filter == filter_mitchell ? 2 : filter == filter_bilinear ? 1 : 0.51"

[[check]]
that = "(has_width || has_height) != has_scale"
else = "give a width, a height or both; or else a scale"

[[check]]
that = "grow || fit == fit_inside"
else = "grow=false goes with fit=inside only"

[[stage]]
name = "cells"
kind = "reduce"
factor = "cell"

[[stage]]
name = "rows"
kind = "resample"
function = "weight"
when = "new_height != input_height || span_y < 1"
axis = "y"
length = "new_height"
from = "(1 - span_y) / 2"
span = "span_y"
support = "support"
widen = "filter != filter_nearest"

[[stage]]
name = "columns"
kind = "resample"
function = "weight"
when = "new_width != input_width || span_x < 1"
axis = "x"
length = "new_width"
from = "(1 - span_x) / 2"
span = "span_x"
support = "support"
widen = "filter != filter_nearest"
*/

#include "lanczos.glsl"

float mitchell(float x) {
  float far = max(2.0 - x, 0.0);
  return x < 1.0 ? (21.0 * x - 36.0) * x * x + 16.0 : far * far * (7.0 * far - 6.0);
}

float weight(float offset) {
  if (filter == filter_lanczos) return lanczos(abs(offset));
  if (filter == filter_mitchell) return mitchell(abs(offset));
  if (filter == filter_bilinear) return max(1.0 - abs(offset), 0.0);
  // The nudge settles a pixel that lies exactly on the border the same way on every driver.
  return float(offset > -0.4990234375 && offset <= 0.5009765625);
}
