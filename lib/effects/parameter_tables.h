#pragma once

#include <set>
#include <vector>

#include "base/toml.h"
#include "graph/parameter.h"

namespace postfx {

/// The `[params]` of an effect's header or a pipeline file. Those of type "mask" are added to
/// `masks`.
std::vector<Parameter> read_parameters(const TomlTable& header, std::set<std::string>& masks);

/// Names become GLSL, so anything else is refused rather than pasted in.
void check_identifier(const std::string& name, const Location& where);

}  // namespace postfx
