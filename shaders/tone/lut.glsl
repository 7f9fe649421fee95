/* postfx
summary = "Maps colours through a lookup table"
may-add = ["color"]

[params]
file = { type = "table", required = true, help = "A .cube table (1-D, 3-D or both), or a Hald picture" }
interpolation = { choices = ["tetrahedral", "trilinear"], default = "tetrahedral", help = "Between the points of a 3-D table" }

[[stage]]
name = "graded"
lookups = ["file"]
*/

vec3 entry(int number) {
  int row = number / file_size.x;
  return file_at(ivec2(number - row * file_size.x, row)).rgb;
}

vec3 corner(vec3 at) {
  return entry(file_curves_points + int(at.r) + file_cube_points * (int(at.g) + file_cube_points * int(at.b)));
}

// From the cell's first corner to its last, along the axes in the order of their shares.
vec3 tetrahedral(vec3 low, vec3 part) {
  float most = max(part.r, max(part.g, part.b));
  float least = min(part.r, min(part.g, part.b));
  float middle = part.r + part.g + part.b - most - least;
  return (1.0 - most) * corner(low) + (most - middle) * corner(low + step(most, part)) +
         (middle - least) * corner(low + 1.0 - step(part, vec3(least))) + least * corner(low + 1.0);
}

vec3 along_red(vec3 low, float part) { return mix(corner(low), corner(low + vec3(1, 0, 0)), part); }

vec3 along_green(vec3 low, vec3 part) { return mix(along_red(low, part.r), along_red(low + vec3(0, 1, 0), part.r), part.g); }

vec3 curves(ivec3 at) { return vec3(entry(at.r).r, entry(at.g).g, entry(at.b).b); }

// The point at or before a colour. What is left of `c` is the way to the next.
vec3 locate(inout vec3 c, vec3 least, vec3 most, int points) {
  c = clamp((c - least) / (most - least), 0.0, 1.0) * float(points - 1);
  vec3 low = min(floor(c), float(points - 2));
  c -= low;
  return low;
}

vec4 graded(vec4 given) {
  vec3 c = given.rgb;
  if (has_file_curves) {
    ivec3 low = ivec3(locate(c, file_curves_least, file_curves_most, file_curves_points));
    c = mix(curves(low), curves(low + 1), c);
  }
  if (has_file_cube) {
    vec3 low = locate(c, file_cube_least, file_cube_most, file_cube_points);
    c = interpolation == interpolation_tetrahedral ? tetrahedral(low, c) : mix(along_green(low, c), along_green(low + vec3(0, 0, 1), c), c.b);
  }
  return vec4(c, given.a);
}
