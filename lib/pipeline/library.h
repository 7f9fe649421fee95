#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"
#include "graph/effect.h"

namespace postfx {

/// The built-in effects, by family and then by name, and after them those in POSTFX_PATH.
std::vector<std::shared_ptr<const Effect>> known_effects();

/// The built-in effect of this name; else the file at this path from `folder`; else the file of
/// this name in a folder of POSTFX_PATH. An empty `dialect` is recognised from the content.
std::shared_ptr<const Effect> load_effect(const std::string& name, const Path& folder = {},
                                          const std::string& dialect = "");

}  // namespace postfx
