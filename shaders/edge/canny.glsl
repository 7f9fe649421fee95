/* postfx
summary = "Finds edges as thin, unbroken lines"
details = """
The strength is the length of Sobel's gradient of the blurred grey level; a sharp step from black to
white has 4. A weak edge is kept wherever it leads to a strong one, however far away."""
adds = []

[params]
sigma = { default = 1.4, range = [0, 100], help = "The blur that comes first, in pixels" }
low = { default = 0.1, range = [0, 100], help = "The strength of a weak edge" }
high = { default = 0.25, range = [0, 100], help = "The strength of a strong edge" }

[[check]]
that = "low <= high"
else = "low must not be above high"

[[stage]]
name = "grey"
role = "data"

[[stage]]
name = "soft"
kind = "gaussian"
role = "data"
sigma = "sigma"

[[stage]]
name = "gradient"
kind = "area"
role = "data"
reach = 1

[[stage]]
name = "thin"
kind = "area"
role = "data"
reach = 1

[[stage]]
name = "joined"
kind = "flood"
role = "data"

[[stage]]
name = "draw"
inputs = ["input", "joined"]
*/

#include "luma.glsl"

vec4 grey(vec4 c) { return vec4(luma(c.rgb), 0.0, 0.0, 0.0); }

float at(int x, int y) { return tap(x, y).r; }

vec4 gradient() {
  float falling = at(1, 1) - at(-1, -1);
  float rising = at(1, -1) - at(-1, 1);
  vec2 slope = vec2(falling + rising + 2.0 * (at(1, 0) - at(-1, 0)), falling - rising + 2.0 * (at(0, 1) - at(0, -1)));
  return vec4(length(slope), slope, 0.0);
}

// The strength where a line along the gradient leaves the square of neighbours.
float beside(vec2 slope, int side) {
  vec2 run = abs(slope);
  float diagonal = slope.x * slope.y > 0.0 ? at(side, side) : run.x > run.y ? at(side, -side) : at(-side, side);
  return mix(run.x > run.y ? at(side, 0) : at(0, side), diagonal, min(run.x, run.y) / max(max(run.x, run.y), 1e-20));
}

// Of two pixels that tie, the first is the edge, on every driver.
vec4 thin() {
  vec4 here = tap(0, 0);
  bool is_peak = here.r > beside(here.gb, -1) + 1e-5 && here.r > beside(here.gb, 1) - 1e-5;
  return vec4(is_peak && here.r >= high, is_peak && here.r >= low, 0.0, 0.0);
}

vec4 draw(vec4 c, vec4 edge) { return vec4(edge.rrr, c.a); }
