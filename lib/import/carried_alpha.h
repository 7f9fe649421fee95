#pragma once

// Alpha for hosts that keep a shader's own. Some of their shaders move or make transparency, and
// others write 1 without a thought, which must not fill a cut-out picture.

#include "graph/effect.h"

namespace postfx {

/// `output_alpha`, which `with_chosen_alpha` reads.
Parameter output_alpha_parameter();

/// Adds a shader's passes, reading each picture through `see`, and returns the result. The keys of
/// its memories start with `key`.
using ShaderRun =
    std::function<PassId(const std::function<PassId(PassId)>& see, const std::string& key)>;

/// Runs the shader. By default, and if `coverage` may be transparent, it runs again with all
/// pictures' alpha at zero. Alpha that is left then does not come from them, and so is masked by
/// that of `coverage`.
PassId with_chosen_alpha(const Use& use, const ShaderRun& run, PassId coverage);

}  // namespace postfx
