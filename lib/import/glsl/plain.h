#pragma once

// Plain GLSL: a fragment shader, with the vertex and geometry shaders beside it.

#include "graph/effect.h"

namespace postfx {

bool is_plain_glsl(std::string_view text, const Path& path);

/// KodeLife's Shadertoy template: a complete shader, whose `iResolution` is not Shadertoy's vec3.
bool is_kodelife_toy(std::string_view text, const Path& path);

/// Goes by the names in the code to tell whose conventions it follows.
Effect import_plain_glsl(std::string_view text, const Path& path);

Effect import_openframeworks(std::string_view text, const Path& path);
Effect import_kodelife(std::string_view text, const Path& path);
Effect import_glslviewer(std::string_view text, const Path& path);

}  // namespace postfx
