#pragma once

#include "glsl/source.h"

namespace postfx {

/// Stands in for every host's default vertex stage. It declares the inputs of the next stage as
/// that one does, blocks too, and fills each by what its name means. One whose name means nothing
/// is left for the linker to report, or in a block is refused here.
glsl::Source vertex_stage_for(const glsl::Source& next, bool is_geometry);

}  // namespace postfx
