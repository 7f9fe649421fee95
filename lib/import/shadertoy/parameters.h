#pragma once

// The parameters through which a user rewires a shader's channels.

#include "graph/effect.h"
#include "import/shadertoy/code.h"
#include "import/shadertoy/toy.h"

namespace postfx::shadertoy {

/// "iChannel0" for the image's first channel, and "A_iChannel0" for that of Buffer A.
std::string channel_name(const Tab& tab, std::size_t index);

/// For each channel that the code reads, and that is not a buffer.
std::vector<Parameter> channel_parameters(const Tab& tab, const Code& code, bool is_bare);

/// The channel with the stand-in, filter and wrap that the user chose, where a bare file has none.
Channel chosen_channel(const Use& use, const Tab& tab, std::size_t index);

}  // namespace postfx::shadertoy
