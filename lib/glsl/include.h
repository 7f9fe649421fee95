#pragma once

#include <string_view>

#include "base/files.h"
#include "glsl/source.h"

namespace postfx::glsl {

/// The code of the file at `path`, ready to be part of a larger shader. Each `#include "name"`
/// becomes that file, once, from beside the including file or else from shaders/lib. A `#version`
/// line is dropped.
Source expand_includes(std::string_view code, const Path& path);

}  // namespace postfx::glsl
