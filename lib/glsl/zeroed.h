#pragma once

#include "glsl/source.h"

namespace postfx::glsl {

/// Gives every variable and `out` parameter a first value of zero, as WebGL does and desktop GL
/// does not. The result needs GLSL 4.20, and every line stays where it is.
Source zeroed(const Source& source);

}  // namespace postfx::glsl
