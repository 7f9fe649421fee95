#pragma once

#include "import/dialects.h"

namespace postfx {

/// GL Transitions: a function `vec4 transition(vec2 uv)` that goes from one picture to another.
bool is_transition(std::string_view text, const Path& path);
Effect import_transition(std::string_view text, const Path& path);

}  // namespace postfx
