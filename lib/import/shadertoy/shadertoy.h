#pragma once

#include "import/dialects.h"

namespace postfx {

/// Shadertoy: a file with a function `mainImage`, as Ghostty's are too, or the site's JSON.
bool is_shadertoy(std::string_view text, const Path& path);
Effect import_shadertoy(std::string_view text, const Path& path);

}  // namespace postfx
