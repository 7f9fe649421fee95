// Whether the brightest channel reaches a level, give or take the rounding of earlier passes.
bool is_light(vec4 c, float level) { return max(c.r, max(c.g, c.b)) >= level - 1e-4; }
