#pragma once

#include "graph/effect.h"
#include "import/retroarch/chain.h"

namespace postfx::retroarch {

/// Adds the chain's passes for one frame. The use has an argument for each knob that a shader
/// reads, and a `std::shared_ptr<const Table>` for each lookup texture that one does.
PassId add_frame(const Chain& chain, const Use& use);

}  // namespace postfx::retroarch
