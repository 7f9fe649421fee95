// Mesa 22's llvmpipe ends an invocation's loops after 65,535 rounds in all, without a word. A shader
// calls pf_check_loops last, and the executor reads the bits, those of `Fault` in plan/dispatch.h.

layout(std430, binding = 0) buffer PfFaults { uint pf_faults; };

uniform int pf_two = 2;  // unknown to the compiler, which would unroll the loop

// Once a driver has stopped granting loops, each further one ends after its first round.
void pf_check_loops() {
  uint pf_mark = 0u;
  for (int pf_round = 0; pf_round < pf_two; ++pf_round) pf_mark = pf_mark * 3u + 1u;
  if (pf_mark != 4u) atomicOr(pf_faults, 2u);
}
