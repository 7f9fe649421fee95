// pow, for colours that may lie at or below zero, where GLSL leaves it undefined.
vec3 power(vec3 c, float exponent) { return mix(vec3(0.0), pow(max(c, 1e-30), vec3(exponent)), greaterThan(c, vec3(0.0))); }
