#pragma once

#include <array>
#include <vector>

#include "plan/plan.h"

namespace postfx {

/// All that a kernel needs to know about one tile.
struct Dispatch {
  /// The kernel's own, and the array `pf_tile` of shaders/lib/kernel.glsl, which names the entries.
  Uniforms uniforms;
  Size groups;
};

/// What kernels report, as bits of the storage buffer at binding 0.
enum Fault : unsigned { kReadPastReach = 1, kLoopsCutShort = 2 };

/// The entries before those of the inputs.
constexpr std::size_t kFixedUniforms = 4;

constexpr std::string_view kOutputName = "pf_output";
/// Inputs are named for their place in `Kernel::inputs`.
constexpr std::string_view kInputPrefix = "pf_input";

inline std::size_t input_index(const std::string& name) {
  return std::stoul(name.substr(kInputPrefix.size()));
}

/// Whether the kernel writes each pixel of its 8-bit output as one 32-bit word.
inline bool writes_words(const Plan& plan, const Kernel& kernel) {
  return plan.textures[plan.texture_of[kernel.output]].format == TexelFormat::of(Depth::kUint8);
}

/// `regions` are those of `regions_for`. Each stored region starts at its texture's corner.
Dispatch dispatch_for(const Plan& plan, const Kernel& kernel, const std::vector<Rect>& regions);

}  // namespace postfx
