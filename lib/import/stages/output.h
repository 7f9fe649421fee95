#pragma once

#include "glsl/source.h"

namespace postfx {

/// The fragment stage, made to write an alpha of 1 if it never writes any but 0. Its author saw it
/// in a window that ignores alpha, and it would leave a file empty.
glsl::Source with_visible_output(const glsl::Source& fragment);

}  // namespace postfx
