/* postfx
summary = "Maps tones through a smooth curve"
details = """
The curve passes through the points and never overshoots them: it is the monotone cubic of Fritsch and
Butland. Outside the first and last point it is flat."""
may-add = ["color"]

[params]
points = { counts = [4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32], rising = true, default = [0, 0, 0.25, 0.19, 0.75, 0.82, 1, 1], help = "in,out pairs from left to right" }
channel = { choices = ["rgb", "red", "green", "blue"], default = "rgb", help = "What it acts on" }
*/

const int last = points.length() / 2 - 1;

vec2 point(int i) { return vec2(points[2 * clamp(i, 0, last)], points[2 * clamp(i, 0, last) + 1]); }

vec2 chord(int i) { return point(clamp(i, 0, last - 1) + 1) - point(clamp(i, 0, last - 1)); }

float slope(int i) {
  vec2 before = chord(i - 1);
  vec2 after = chord(i);
  if (before.y * after.y <= 0.0) return 0.0;
  return 3.0 * (before.x + after.x) /
         ((before.x + 2.0 * after.x) * before.x / before.y + (2.0 * before.x + after.x) * after.x / after.y);
}

// How far the curve has risen within one segment.
vec3 rise(int i, vec3 x) {
  if (i >= last) return vec3(0.0);
  vec2 span = chord(i);
  vec3 t = clamp((x - point(i).x) / span.x, 0.0, 1.0);
  return t * (t * (3.0 - 2.0 * t) * span.y + span.x * (1.0 - t) * ((1.0 - t) * slope(i) - t * slope(i + 1)));
}

vec3 rises(int i, vec3 x) { return rise(i, x) + rise(i + 1, x) + rise(i + 2, x) + rise(i + 3, x) + rise(i + 4, x); }

vec4 shade(vec4 c) {
  vec3 curved = point(0).y + rises(0, c.rgb) + rises(5, c.rgb) + rises(10, c.rgb);
  return vec4(channel == channel_rgb ? curved : mix(c.rgb, curved, equal(ivec3(channel), ivec3(1, 2, 3))), c.a);
}
