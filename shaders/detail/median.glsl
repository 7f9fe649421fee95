/* postfx
summary = "The median of a square of pixels, which removes specks and keeps edges"
alpha = "premultiplied"
adds = []

[params]
radius = { type = "int", default = 1, range = [1, 16], help = "Pixels on each side of the centre" }

[[stage]]
name = "of_nine"
kind = "area"
when = "radius == 1"
reach = 1

[[stage]]
name = "of_few"
kind = "area"
when = "radius == 2 || radius == 3"
reach = "radius"

[[stage]]
name = "of_many"
kind = "area"
when = "radius > 3"
reach = "radius"
*/

void order(inout vec4 a, inout vec4 b) {
  vec4 least = min(a, b);
  b = max(a, b);
  a = least;
}

vec4 middle(vec4 a, vec4 b, vec4 c) { return max(min(a, b), min(max(a, b), c)); }

// Least first. Neighbouring pixels share two of their three columns.
mat3x4 column(int x) {
  vec4 a = tap(x, -1), b = tap(x, 0), c = tap(x, 1);
  order(a, b);
  order(b, c);
  order(a, b);
  return mat3x4(a, b, c);
}

vec4 of_nine() {
  mat3x4 a = column(-1), b = column(0), c = column(1);
  return middle(max(a[0], max(b[0], c[0])), middle(a[1], b[1], c[1]), min(a[2], min(b[2], c[2])));
}

const int side = 2 * clamp(radius, 2, 3) + 1;
const int last = (side * side + 1) / 2;

vec4 nth(int n) { return tap(n % side - radius, n / side - radius); }

// Among any 14 of 25, or 26 of 49, neither the least nor the greatest is the median. So both make
// way for one more, until three are left. Drivers unroll the inner loops only, hence the macros.
#define DROP(first)                                                         \
  if (first < last - 2) {                                                   \
    for (int i = first + 1; i <= last; ++i) order(v[(first) % last], v[i]); \
    for (int i = first + 1; i < last; ++i) order(v[i], v[last]);            \
    v[last] = nth(first + last + 1);                                        \
  }
#define DROP_FOUR(first) DROP(first) DROP(first + 1) DROP(first + 2) DROP(first + 3)

vec4 of_few() {
  vec4 v[last + 1];
  for (int i = 0; i <= last; ++i) v[i] = nth(i);
  DROP_FOUR(0) DROP_FOUR(4) DROP_FOUR(8) DROP_FOUR(12) DROP_FOUR(16) DROP_FOUR(20)
  return middle(v[last - 2], v[last - 1], v[last]);
}

// Halves a range that holds the median, and pulls its ends in to values that occur.
vec4 of_many() {
  const float needed = float(2 * radius * (radius + 1) + 1);
  vec4 low = tap(0, 0);
  vec4 high = low;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      low = min(low, tap(x, y));
      high = max(high, tap(x, y));
    }
  }
  for (int turn = 0; turn < 32 && any(greaterThan(high - low, vec4(1e-6))); ++turn) {
    vec4 pivot = 0.5 * (low + high);
    vec4 count = vec4(0.0);
    vec4 below = low;
    vec4 above = high;
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        vec4 v = tap(x, y);
        bvec4 is_below = lessThanEqual(v, pivot);
        count += vec4(is_below);
        below = mix(below, max(below, v), is_below);
        above = mix(min(above, v), above, is_below);
      }
    }
    bvec4 enough = greaterThanEqual(count, vec4(needed));
    high = mix(high, below, enough);
    low = mix(above, low, enough);
  }
  return low;
}
