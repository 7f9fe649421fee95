/* postfx
summary = "Maps colours through a lookup table"
may-add = ["color"]

[params]
file = { type = "table", required = true, help = "A 1-D or 3-D .cube table, or a Hald picture" }
interpolation = { choices = ["tetrahedral", "trilinear"], default = "tetrahedral", help = "Between the points of a 3-D table" }

[[stage]]
name = "graded"
lookups = ["file"]
*/

vec3 entry(int number) {
  int row = number / file_size.x;
  return file_at(ivec2(number - row * file_size.x, row)).rgb;
}

vec3 corner(vec3 at) { return entry(int(at.r) + file_points * (int(at.g) + file_points * int(at.b))); }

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

vec4 graded(vec4 c) {
  vec3 at = clamp((c.rgb - file_least) / (file_most - file_least), 0.0, 1.0) * float(file_points - 1);
  vec3 low = min(floor(at), float(file_points - 2));
  vec3 part = at - low;
  if (file_dimensions == 1) return vec4(mix(curves(ivec3(low)), curves(ivec3(low) + 1), part), c.a);
  if (interpolation == interpolation_tetrahedral) return vec4(tetrahedral(low, part), c.a);
  return vec4(mix(along_green(low, part), along_green(low + vec3(0, 0, 1), part), part.b), c.a);
}
