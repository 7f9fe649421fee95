#pragma once

// The lines of a shader that RetroArch reads itself. It knows nothing of comments or of #if.

#include "import/retroarch/shader.h"

namespace postfx::retroarch {

struct Stages {
  glsl::Source vertex;
  glsl::Source fragment;
};

/// The code of each stage, with its includes. What the pragmas say goes into `shader`.
Stages read_pragmas(std::string_view text, const Path& path, Shader& shader);

}  // namespace postfx::retroarch
