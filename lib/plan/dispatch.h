#pragma once

#include <array>
#include <vector>

#include "plan/plan.h"

namespace postfx {

/// All that a kernel needs to know about one tile.
struct Dispatch {
  /// The array `pf_tile` of shaders/lib/kernel.glsl, which names the entries.
  std::vector<std::array<int, 4>> uniforms;
  Size groups;
};

/// What kernels report, as bits of the storage buffer at binding 0.
enum Fault : unsigned { kReadPastReach = 1, kLoopsCutShort = 2 };

/// The entries before those of the inputs.
constexpr std::size_t kFixedUniforms = 4;

/// `regions` are those of `regions_for`. Each stored region starts at its texture's corner.
Dispatch dispatch_for(const Plan& plan, const Kernel& kernel, const std::vector<Rect>& regions);

}  // namespace postfx
