#pragma once

// Builds a hot loop a second time for AVX2. The loader picks the copy that the processor can run,
// so one binary serves every machine. `flatten` pulls the callees into each copy.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define POSTFX_VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define POSTFX_VECTORISED
#endif
