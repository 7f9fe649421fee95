#pragma once

#include <map>
#include <set>
#include <string>

namespace postfx {

using Variables = std::map<std::string, double>;

/// The value of an arithmetic expression in muParser's syntax, with `pi`, `floor`, `ceil`, `round`,
/// `fract`, `mod`, `pow`, `clamp` and `mix` added. Throws unless it is finite.
double evaluate(const std::string& expression, const Variables& variables);

/// The variables that it uses. Throws if it is malformed, or uses one that is not `known`.
std::set<std::string> variables_of(const std::string& expression, const Variables& known);

}  // namespace postfx
