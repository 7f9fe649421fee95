// What every generated kernel starts with. Positions are in the whole picture; a texture holds only
// the region of it that the current tile needs.

// The entries of pf_tile, which plan/dispatch.cpp fills. A rectangle is its first and last pixel.
#define PF_FIRST_BLOCK pf_tile[0].xy
#define PF_OUTPUT_CORNER pf_tile[0].zw
#define PF_BLOCKS pf_tile[1].xy
#define PF_OVERHANG pf_tile[1].z
#define PF_ZERO pf_tile[1].w
#define PF_BOUNDS pf_tile[2]
#define PF_FEED_BOUNDS pf_tile[3]
#define PF_INPUT_REGION(unit) pf_tile[4 + unit]

// For effects: the centre of the current pixel, the picture's size, and the one over the other.
vec2 pixel;
vec2 size;
vec2 uv;
// Where that centre lies in the input, in a stage that has a map.
vec2 mapped;

ivec2 pf_position;

void pf_place(ivec2 position, ivec4 bounds) {
  pf_position = position;
  pixel = vec2(clamp(position, bounds.xy, bounds.zw)) + 0.5;
  size = vec2(bounds.zw + 1);
  uv = pixel * (1.0 / size);
  mapped = pixel;
}

void pf_map(mat2x3 matrix) {
  mapped = vec3(pixel, 1.0) * matrix;
  pf_position = ivec2(floor(mapped));
}

bool pf_strayed = false;

ivec2 pf_within(ivec2 offset, int reach) {
  ivec2 allowed = clamp(offset, -reach, reach);
  pf_strayed = pf_strayed || allowed != offset;
  return allowed;
}

// Any number that depends on the whole entry.
float pf_sum(ivec4 entry) { return intBitsToFloat(entry.x | entry.y | entry.z | entry.w); }

bool pf_idle() { return any(greaterThanEqual(ivec2(gl_GlobalInvocationID.xy), PF_BLOCKS)); }

// The first pixel of this invocation. With a row stride, that many blocks interleave.
ivec2 pf_block(ivec2 block, int row_stride) {
  ivec2 id = ivec2(gl_GlobalInvocationID.xy);
  int band = id.y / row_stride;
  return PF_FIRST_BLOCK + ivec2(id.x * block.x, id.y + band * row_stride * (block.y - 1));
}

// For the initialisers of an effect's global variables, which run before main.
bool pf_place_early() {
  pf_place(pf_block(ivec2(1), 1), PF_BOUNDS);
  return true;
}

// A region ends inside the picture only where no wanted pixel reads further, so clamping to it
// repeats the picture's edge.
ivec2 pf_texel(ivec4 region, ivec2 position) { return clamp(position, region.xy, region.zw) - region.xy; }

// An 8-bit pixel as one word, which llvmpipe stores sooner than four channels.
uvec4 pf_levels(vec4 value) {
  // Simple factors put many values exactly halfway between two levels, where the last bit of a
  // driver's arithmetic would decide, so a nudge sends them all up. Adding 2^23 then leaves the
  // rounded level in the lowest bits.
  uvec4 level = floatBitsToUint(clamp(value * 255.0 + 0.001, 0.0, 255.0) + 8388608.0);
  uint word = (level.r & 255u) | level.g << 8 | level.b << 16 | level.a << 24;
  // The maximum keeps LLVM from repeating the shifts for each lane in turn.
  return uvec4(max(word, uint(PF_ZERO)));
}

// A block may overhang its region. GL drops what falls outside the texture; the rest is never read.
#define PF_STORE(position, value) imageStore(pf_output, position - PF_OUTPUT_CORNER, value)

// The quadratic B-spline's weights for the cell before a pixel's own, its own, and the next.
vec3 pf_spline(int inside, int factor) {
  float t = (float(inside) + 0.5) * (1.0 / float(factor));
  return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
}
