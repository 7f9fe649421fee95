// A neighbour's straight colour. As far as it is transparent, the current pixel's stands in for it,
// so that hidden colour does not leak out.
vec3 neighbour(int x, int y) { return mix(tap(0, 0).rgb, tap(x, y).rgb, clamp(tap(x, y).a, 0.0, 1.0)); }
