/* postfx
summary = "Bends straight lines as a lens does, or undoes that"
details = """
A pixel at r, which is 1 in the corners, shows the point at r (1 + amount r^2). Barrel distortion is
then enlarged until the corners are filled."""
space = "mix"
adds = []
reach = "all"

[params]
amount = { default = 0.25, range = [-0.3, 4], help = "Above 0 bulges like a barrel; below 0 pinches" }
zoom = { default = 1, range = [0.1, 10], help = "A further enlargement" }
*/

vec4 shade() {
  vec2 from_centre = pixel - 0.5 * size;
  float r2 = 4.0 * dot(from_centre, from_centre) / dot(size, size);
  return tap_at(0.5 * size + from_centre * (1.0 + amount * r2) / (zoom * (1.0 + max(amount, 0.0))));
}
