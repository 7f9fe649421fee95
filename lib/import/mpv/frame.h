#pragma once

#include "graph/effect.h"
#include "import/mpv/user_shader.h"

namespace postfx::mpv {

/// Adds the shader's passes for one frame, with the player's own between them.
PassId add_frame(const UserShader& shader, const Use& use);

}  // namespace postfx::mpv
