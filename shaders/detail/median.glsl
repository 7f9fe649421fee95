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
name = "of_twenty_five"
kind = "area"
when = "radius == 2"
reach = 2

[[stage]]
name = "of_many"
kind = "area"
when = "radius > 2"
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

// Among any 14 of 25, neither the least nor the greatest is the median. So both make way for one
// more, until three are left.
vec4 of_twenty_five() {
  vec4 v[14];
  for (int i = 0; i < 14; ++i) v[i] = tap(i % 5 - 2, i / 5 - 2);
#define DROP(first)                                            \
  for (int i = first + 1; i < 14; ++i) order(v[first], v[i]);  \
  for (int i = first + 1; i < 13; ++i) order(v[i], v[13]);     \
  v[13] = tap((first + 14) % 5 - 2, (first + 14) / 5 - 2);
  DROP(0) DROP(1) DROP(2) DROP(3) DROP(4) DROP(5) DROP(6) DROP(7) DROP(8) DROP(9) DROP(10)
  return middle(v[11], v[12], v[13]);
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
