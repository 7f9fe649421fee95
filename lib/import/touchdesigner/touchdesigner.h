#pragma once

// TouchDesigner's GLSL TOP and GLSL MAT.

#include "graph/effect.h"

namespace postfx {

bool is_touchdesigner(std::string_view text, const Path& path);
Effect import_touchdesigner(std::string_view text, const Path& path);

}  // namespace postfx
