/* postfx
summary = "Colour bars, ramps, fine lines and a grid, with a red mark at the top left"
details = "It ignores its input. Give --size instead of one. A dot goes round the circle once in four seconds."
adds = ["color"]
opaque = true

[params]
level = { default = 0.75, range = [0, 1], help = "Of the colour bars" }
*/

// The four bands inside the panel, where `at` runs from 0 to 1.
vec3 bands(vec2 at) {
  int bar = int(at.x * 8.0);
  if (at.y < 0.5) return level * vec3((bar & 2) == 0, bar < 4, (bar & 1) == 0);
  if (at.y < 0.667) return vec3(at.x);
  if (at.y < 0.833) return vec3(floor(at.x * 11.0) / 10.0);
  int along = int(bar < 4 ? pixel.x : pixel.y);
  return vec3(along >> (bar & 3) & 1);
}

float inside(float distance_past) { return clamp(0.5 - distance_past, 0.0, 1.0); }

vec4 shade(vec4 ignored) {
  int cell = max(int(min(size.x, size.y)) / 12, 2);
  ivec2 middle = ivec2(size) / 2;
  ivec2 from_middle = ivec2(pixel) - middle;
  ivec2 in_cell = (from_middle + (middle / cell + 1) * cell) % cell;
  vec3 c = vec3(in_cell.x == 0 || in_cell.y == 0 ? 0.8 : 0.3);

  ivec2 panel = max(middle / cell - 2, 1) * cell;
  vec2 at = (vec2(from_middle + panel) + 0.49) / vec2(2 * panel);
  if (at == clamp(at, 0.0, 1.0)) c = bands(at);

  float radius = 5.5 * float(cell);
  vec2 hand = radius * vec2(sin(1.570796 * time), -cos(1.570796 * time));
  c = mix(c, vec3(1.0), inside(abs(length(vec2(from_middle)) - radius) - 0.04 * float(cell) - 0.3));
  c = mix(c, vec3(1.0, 0.8, 0.0), inside(length(vec2(from_middle) - hand) - 0.3 * float(cell)));
  return vec4(pixel.x + 2.0 * pixel.y < 3.0 * float(cell) ? vec3(1.0, 0.0, 0.0) : c, 1.0);
}
