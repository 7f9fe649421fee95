/* postfx
summary = "A ramp from one colour to another"
details = "It ignores its input. Give --size instead of one, or use it as a mask."
alpha = "premultiplied"
may-add = ["color", "alpha"]

[params]
from = { type = "rgba", default = "black", help = "The first pixel's colour" }
to = { type = "rgba", default = "white", help = "The last one's" }
angle = { default = 0, help = "In degrees, clockwise: 0 runs to the right, and 90 down" }
shape = { choices = ["linear", "radial"], default = "linear", help = "A radial one runs from the centre to the corners" }

[let]
across = "cos(angle * pi / 180)"
down = "sin(angle * pi / 180)"
*/

vec4 shade(vec4 ignored) {
  vec2 direction = vec2(across, down);
  vec2 from_centre = pixel - 0.5 * size;
  vec2 corner = max(0.5 * (size - 1.0), 1e-6);
  float share = shape == shape_radial ? length(from_centre) / length(corner) : 0.5 + 0.5 * dot(from_centre, direction) / dot(corner, abs(direction));
  return mix(from, to, share);
}
