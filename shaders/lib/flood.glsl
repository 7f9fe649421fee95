// Connected components by union-find, in three dispatches. Each pixel holds the number of another in
// its component, never a larger one than its own, and seeds hold 0. So a component has a seed just
// if its chain of numbers ends in 0.

layout(local_size_x = 8, local_size_y = 8) in;
layout(r32ui) coherent uniform uimage2D pf_scratch;
layout(rgba8) writeonly uniform image2D result;
uniform sampler2D marks;

ivec2 size = textureSize(marks, 0);

uint number_of(ivec2 at) { return uint(at.y * size.x + at.x + 1); }

ivec2 place_of(uint number) { return ivec2((number - 1u) % uint(size.x), (number - 1u) / uint(size.x)); }

uint parent_of(uint number) { return number == 0u ? 0u : imageLoad(pf_scratch, place_of(number)).x; }

bool is_open(ivec2 at) {
  vec2 mark = texelFetch(marks, clamp(at, ivec2(0), size - 1), 0).rg;
  return at.x >= 0 && at.y >= 0 && at.x < size.x && max(mark.r, mark.g) > 0.0;
}

// Each step halves the path for the next search.
uint root_of(uint number) {
  for (uint parent = parent_of(number); parent != number; parent = parent_of(number)) {
    uint next = parent_of(parent);
    imageAtomicMin(pf_scratch, place_of(number), next);
    number = next;
  }
  return number;
}

void join(uint a, uint b) {
  while (true) {
    uvec2 roots = uvec2(root_of(a), root_of(b));
    if (roots.x == roots.y) break;
    b = min(roots.x, roots.y);
    uint larger = max(roots.x, roots.y);
    // Another pixel may have given it a parent meanwhile; then that one must be joined.
    a = imageAtomicMin(pf_scratch, place_of(larger), b);
    if (a == larger) break;
  }
}

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, size))) return;
#if defined(LABEL)
  imageStore(pf_scratch, at, uvec4(texelFetch(marks, at, 0).r > 0.0 ? 0u : number_of(at)));
#elif defined(JOIN)
  for (int i = 0; i < 4 && is_open(at); ++i) {
    ivec2 other = at + ivec2(i % 3 - 1, i / 3 - 1);
    if (is_open(other)) join(number_of(at), number_of(other));
  }
#else
  imageStore(result, at, vec4(root_of(number_of(at)) == 0u, 0.0, 0.0, 1.0));
#endif
  pf_check_loops();
}
