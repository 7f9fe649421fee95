#pragma once

#include "graph/effect.h"

namespace postfx {

/// A picture as a mask over the use's input: stretched to its size, and in every channel the grey
/// level times alpha.
PassId add_mask(const Use& use, PassId picture);

/// `result` where the mask and the opacity are 1, and the use's input where either is 0.
PassId add_fade(const Use& use, PassId result, std::optional<PassId> mask, double opacity,
                Space space);

}  // namespace postfx
