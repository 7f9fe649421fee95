// Connected components by union-find, in three dispatches. A pixel is a seed, open or shut. Each open
// one holds the number of another in its component, never a larger one than its own, or 0 beside a
// seed. So a component touches a seed just if its chain of numbers ends in 0.
//
// Few pixels are open, so an invocation takes a block of 4x4 and loops over those alone.

layout(local_size_x = 8, local_size_y = 8) in;
layout(r32ui) coherent uniform uimage2D pf_scratch;
layout(rgba8) writeonly uniform image2D result;
uniform sampler2D marks;

ivec2 size = textureSize(marks, 0);

uint number_of(ivec2 at) { return uint(at.y * size.x + at.x + 1); }

ivec2 place_of(uint number) { return ivec2((number - 1u) % uint(size.x), (number - 1u) / uint(size.x)); }

uint parent_of(uint number) { return number == 0u ? 0u : imageLoad(pf_scratch, place_of(number)).x; }

vec2 mark_at(ivec2 at) {
  ivec2 inside = clamp(at, ivec2(0), size - 1);
  return texelFetch(marks, inside, 0).rg * float(inside == at);
}

bool is_seed(ivec2 at) { return mark_at(at).r > 0.0; }

bool is_open(ivec2 at) { return all(bvec2(!is_seed(at), mark_at(at).g > 0.0)); }

ivec2 neighbour(ivec2 at, int index) { return at + ivec2(index % 3 - 1, index / 3 - 1); }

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

void label(ivec2 at) {
  float seeds = 0.0;
  for (int i = 0; i < 9; ++i) seeds += mark_at(neighbour(at, i)).r;
  imageStore(pf_scratch, at, uvec4(seeds > 0.0 ? 0u : number_of(at)));
}

void join_earlier(ivec2 at) {
  uint others = 0u;
  for (int i = 0; i < 4; ++i) others |= uint(is_open(neighbour(at, i))) << i;
  for (; others != 0u; others &= others - 1u) join(number_of(at), number_of(neighbour(at, findLSB(others))));
}

ivec2 in_block(int index) { return 4 * ivec2(gl_GlobalInvocationID.xy) + ivec2(index & 3, index >> 2); }

void main() {
  uint open = 0u;
  uint flooded = 0u;
  for (int i = 0; i < 16; ++i) {
    open |= uint(is_open(in_block(i))) << i;
    flooded |= uint(is_seed(in_block(i))) << i;
  }
  for (; open != 0u; open &= open - 1u) {
    int i = findLSB(open);
#if defined(LABEL)
    label(in_block(i));
#elif defined(JOIN)
    join_earlier(in_block(i));
#else
    flooded |= uint(root_of(number_of(in_block(i))) == 0u) << i;
#endif
  }
#if defined(READ)
  for (int i = 0; i < 16; ++i) imageStore(result, in_block(i), vec4((flooded >> i) & 1u, 0.0, 0.0, 1.0));
#endif
  pf_check_loops();
}
