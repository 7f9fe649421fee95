// What would otherwise give wrong pixels in silence. The bits are those of `Fault` in
// plan/dispatch.h; the executor reads them after each picture.

layout(std430, binding = 0) buffer PfFaults { uint pf_faults; };

bool pf_strayed = false;

ivec2 pf_within(ivec2 offset, int reach) {
  ivec2 allowed = clamp(offset, -reach, reach);
  pf_strayed = pf_strayed || allowed != offset;
  return allowed;
}

void pf_check_reach() {
  if (pf_strayed) atomicOr(pf_faults, 1u);
}

// Once a driver has stopped granting loops, each further one ends after its first round.
void pf_check_loops() {
  uint mark = 0u;
  for (int i = 0; i < PF_TWO; ++i) mark = mark * 3u + 1u;
  if (mark != 4u) atomicOr(pf_faults, 2u);
}
