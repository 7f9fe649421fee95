#pragma once

#include "import/retroarch/chain.h"

namespace postfx::retroarch {

/// Of each pass's result.
std::vector<Size> pass_sizes(const Chain& chain, Size input, Size viewport);

/// The textures in whose top left corners the pictures lie.
struct Padding {
  Size input;
  std::vector<Size> passes;
};

/// RetroArch pads the textures of .glsl shaders to powers of two, and some were tuned to that. Any
/// other padding keeps the contract too, so there is none where it would cost much.
Padding padding_for(const Chain& chain, Size input, Size viewport);

/// One at which the preset shows its look.
Size natural_viewport(const Chain& chain, Size input);

}  // namespace postfx::retroarch
