#pragma once

#include <span>
#include <string_view>

#include "base/embedded_file.h"

namespace postfx::glsl {

/// Everything under shaders/, with paths from there. The build generates the definition.
std::span<const EmbeddedFile> embedded_shaders();

}  // namespace postfx::glsl
