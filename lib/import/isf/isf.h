#pragma once

#include "import/dialects.h"

namespace postfx {

/// The Interactive Shader Format, versions 1 and 2: a fragment shader under a comment of JSON.
bool is_isf(std::string_view text, const Path& path);
Effect import_isf(std::string_view text, const Path& path);

}  // namespace postfx
