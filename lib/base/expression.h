#pragma once

#include <map>
#include <string>

namespace postfx {

using Variables = std::map<std::string, double>;

/// The value of an arithmetic expression in muParser's syntax. Throws unless it is finite.
double evaluate(const std::string& expression, const Variables& variables);

}  // namespace postfx
