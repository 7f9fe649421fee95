#pragma once

// Max's Jitter shaders: XML around GLSL programs.

#include "graph/effect.h"

namespace postfx {

bool is_jxs(std::string_view text, const Path& path);
Effect import_jxs(std::string_view text, const Path& path);

}  // namespace postfx
