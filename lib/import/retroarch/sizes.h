#pragma once

#include "import/retroarch/chain.h"

namespace postfx::retroarch {

/// Of each pass's result.
std::vector<Size> pass_sizes(const Chain& chain, Size input, Size viewport);

/// One at which the preset shows its look.
Size natural_viewport(const Chain& chain, Size input);

}  // namespace postfx::retroarch
