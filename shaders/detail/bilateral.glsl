/* postfx
summary = "Smooths similar colours and keeps edges"
details = "Each neighbour within two sigmas counts by a Gaussian of its distance, times one of its difference in colour."
adds = []
reach = "2 * sigma"

[params]
sigma = { default = 2, range = [0.1, 16], help = "How far it smooths, in pixels" }
range = { default = 0.1, range = [0.001, 10], help = "How far apart colours may be and still mix" }

[let]
radius = "ceil(2 * sigma)"
per_pixel = "-0.5 / (sigma * sigma * ln(2))"
per_level = "-0.5 / (range * range * ln(2))"
*/

// A constant, so that the driver unrolls the rows.
const int reach = int(radius);

vec4 shade() {
  vec4 own = tap(0, 0);
  vec4 sum = 1e-10 * vec4(own.rgb, 1.0);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      vec4 other = tap(x, y);
      vec3 apart = other.rgb - own.rgb;
      sum += vec4(other.rgb, 1.0) * max(other.a, 0.0) * exp2(per_pixel * float(x * x + y * y) + per_level * dot(apart, apart));
    }
  }
  return vec4(sum.rgb / sum.a, own.a);
}
