#pragma once

#include <vector>

#include "base/toml.h"
#include "effects/script.h"

namespace postfx {

/// A header's `[[stage]]` tables. A header with none has one stage, the function `shade`.
std::vector<Stage> read_stages(const TomlTable& header, const std::vector<Parameter>& parameters);

}  // namespace postfx
