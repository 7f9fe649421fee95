#pragma once

#include <string_view>

#include "base/files.h"
#include "graph/effect.h"

namespace postfx {

bool is_pipeline_file(std::string_view text, const Path& path);

/// Reads TOML that names a chain of passes, with parameters of its own. docs/pipelines.md is the
/// reference.
Effect parse_pipeline_file(std::string_view text, const Path& path);

}  // namespace postfx
