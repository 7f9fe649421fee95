/* postfx
summary = "Colour fringes that grow toward the corners"
space = "mix"
adds = ["color"]
reach = "abs(amount) + 1"

[params]
amount = { default = 4, range = [-200, 200], help = "Pixels by which red moves out and blue in, at the corners" }
*/

vec4 shade() {
  vec2 outward = amount * (2.0 * pixel - size) / length(size);
  vec4 red = tap(-outward);
  vec4 green = tap(0, 0);
  vec4 blue = tap(outward);
  return vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}
