/* postfx
summary = "Three colours that swirl with time"
details = "It ignores its input. Give --size instead of one."
adds = ["color"]
opaque = true

[params]
scale = { default = 5, range = [0.01, 1000], help = "How much of the pattern is in view" }
speed = { default = 0.125, range = [-100, 100], help = "In radians a second" }
first = { type = "color", default = [1, 0, 0.25], help = "The lowest layer" }
second = { type = "color", default = [0, 0.3, 1], help = "The one over it" }
third = { type = "color", default = "white", help = "The top one" }
*/

vec4 shade(vec4 ignored) {
  vec2 at = vec2(uv.x, 1.0 - uv.y) * scale;
  float phase = time * speed;
  for (float n = 1.0; n <= 9.0; ++n) {
    at.x += 0.005 + sin(3.0 * n * at.y + phase) * 0.4 / n;
    at.y += 0.005 + sin(3.0 * n * at.x + phase) * 0.4 / n;
  }
  vec2 cover = 0.5 + 0.5 * vec2(cos(at.x + at.y), sin(at.x + at.y));
  return vec4(mix(mix(first * cover.x, second, cover.y), third, 1.0 - 0.5 * (cover.x + cover.y)), 1.0);
}
