/* postfx
summary = "Flat strokes with sharp edges, like a painting"
details = """
Each pixel takes the mean colour of the calmest of the four squares that meet at it. Squares that are
nearly as calm share, by the inverse fourth power of their variance. The time does not grow with the radius."""
adds = []

[params]
radius = { type = "int", default = 6, range = [1, 200], help = "How far the squares reach, in pixels; rounded up to an even number" }

[let]
to_middle = "ceil(radius / 2)"

[[stage]]
name = "moments"
role = "data"

[[stage]]
name = "means"
kind = "box"
role = "data"
radius = "to_middle"

[[stage]]
name = "calmest"
kind = "area"
role = "data"
reach = "to_middle"

[[stage]]
name = "paint"
inputs = ["input", "calmest"]
*/

vec4 moments(vec4 c) { return vec4(c.rgb, dot(c.rgb, c.rgb)); }

vec4 square(int x, int y) {
  vec4 mean = tap(ivec2(x, y) * int(to_middle));
  float calm = 1e-4 / (clamp(mean.a - dot(mean.rgb, mean.rgb), 0.0, 100.0) + 1e-4);
  return vec4(mean.rgb, 1.0) * (calm * calm) * (calm * calm);
}

vec4 calmest() { return square(-1, -1) + square(1, -1) + square(-1, 1) + square(1, 1); }

vec4 paint(vec4 c, vec4 sum) { return vec4(sum.rgb / sum.a, c.a); }
