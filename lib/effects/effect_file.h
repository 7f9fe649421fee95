#pragma once

#include <string_view>

#include "base/files.h"
#include "graph/effect.h"

namespace postfx {

bool is_effect_file(std::string_view text);

/// Reads postfx's own format: GLSL under a `/* postfx` comment that holds TOML. The effect takes
/// its name from `path`, and its family from the folder. docs/writing-effects.md is the reference.
Effect parse_effect_file(std::string_view text, const Path& path);

}  // namespace postfx
