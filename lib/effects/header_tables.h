#pragma once

#include <vector>

#include "base/toml.h"
#include "graph/effect.h"

namespace postfx {

/// The `[params]` of an effect file's header.
std::vector<Parameter> read_parameters(const TomlTable& header);

/// Its `[[stage]]` tables. A header with none has one stage, the function `shade`.
std::vector<Stage> read_stages(const TomlTable& header);

}  // namespace postfx
