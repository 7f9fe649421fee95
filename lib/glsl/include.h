#pragma once

#include <string_view>

#include "base/files.h"
#include "glsl/source.h"

namespace postfx::glsl {

/// The code of the file at `path`, ready to be part of a larger shader. Each `#include "name"`
/// becomes that file, once, from beside the including file or else from shaders/lib. A `#version`
/// line is dropped.
Source expand_includes(std::string_view code, const Path& path);

/// The same as other hosts do it, for code that starts at `first_line`. `#pragma include` works
/// too, a name may lack one of the `endings`, and shaders/lib is not searched. A missing file
/// becomes an `#error`, since the line may stand in a branch that is never compiled.
Source expand_foreign_includes(std::string_view code, const Path& path,
                               const std::vector<std::string>& endings = {}, int first_line = 1);

}  // namespace postfx::glsl
