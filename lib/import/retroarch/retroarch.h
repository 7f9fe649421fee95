#pragma once

// RetroArch's presets and single shaders, in GLSL and in slang.

#include "graph/effect.h"

namespace postfx::retroarch {

bool recognises(std::string_view text, const Path& path);
Effect import(std::string_view text, const Path& path);

}  // namespace postfx::retroarch
