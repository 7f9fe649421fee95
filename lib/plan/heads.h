#pragma once

#include <string>
#include <vector>

#include "plan/emitter.h"

namespace postfx {

/// The block of a kernel with no head.
constexpr Block kPointBlock = {{4, 4}};

/// What may be fused in front of a head.
enum class Feed {
  kAnyPoints,    ///< It reads each pixel once.
  kCheapPoints,  ///< It reads each pixel a few times.
  kStoredOnly,
};

struct HeadShape {
  Block block;
  Feed feed;
};

/// Whether a function must be called just once in an invocation. One with global variables would
/// carry them from pixel to pixel. One with loops is costly enough to need no block, and Mesa 22
/// ends an invocation's loops after 65,535 rounds in all.
bool runs_alone(const Function& function, const std::vector<Unit>& units);
HeadShape head_shape(const Step& head, const std::vector<Unit>& units);

/// Writes the code of the kernel's head, and puts its results among the values of `block`.
/// Returns the definition of `pf_tap`, which goes before the effects' code.
std::string write_head(PassId head, const HeadShape& shape, Emitter& out, Emitter::Origin& block);

}  // namespace postfx
