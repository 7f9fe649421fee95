#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "graph/graph.h"

namespace postfx {

/// The graph of passes written as on the command line, each reading the one before. Every wrong
/// name or value is refused here, before any picture is touched. Paths start from `folder`.
PassGraph build_pipeline(const std::vector<std::string>& passes, const Path& folder = {});

}  // namespace postfx
