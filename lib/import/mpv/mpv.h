#pragma once

// The user shaders of mpv and libplacebo.

#include "graph/effect.h"

namespace postfx::mpv {

bool recognises(std::string_view text, const Path& path);
Effect import(std::string_view text, const Path& path);

}  // namespace postfx::mpv
