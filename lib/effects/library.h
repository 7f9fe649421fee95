#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "graph/effect.h"

namespace postfx {

/// Every built-in effect, by family and then by name.
std::vector<Effect> built_in_effects();

/// The built-in effect of this name, or else the effect file at this path from `folder`.
Effect load_effect(const std::string& name, const Path& folder = {});

}  // namespace postfx
