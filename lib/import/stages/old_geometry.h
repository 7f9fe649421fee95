#pragma once

// Geometry stages written for GL_EXT_geometry_shader4, which Mesa lacks.

#include "glsl/foreign.h"
#include "graph/effect.h"

namespace postfx {

/// The same stage in GLSL 1.50's terms, but for its layout. A modern one is left as it is.
glsl::Parts from_old_geometry(const glsl::Parts& parts);

/// `input_type`, `output_type` and `vertices_out`, which such a stage leaves to its host.
std::vector<Parameter> geometry_parameters();

/// The lines that declare what those parameters say.
std::string geometry_layout(const Use& use);

}  // namespace postfx
