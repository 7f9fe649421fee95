#include "base/expression.h"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <mutex>

#include "base/error.h"
#include "base/text.h"

namespace postfx {

double evaluate(const std::string& expression, const Variables& variables) {
  if (const auto number = parse_number(expression)) return *number;
  if (const auto found = variables.find(expression); found != variables.end()) return found->second;

  // muParser's instances share one locale object and other static state.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  try {
    mu::Parser parser;
    parser.DefineFun("ceil", static_cast<double (*)(double)>(std::ceil));
    parser.DefineFun("floor", static_cast<double (*)(double)>(std::floor));
    for (const auto& [name, value] : variables) parser.DefineConst(name, value);
    parser.SetExpr(expression);
    const double value = parser.Eval();
    if (parser.GetNumResults() != 1 || !std::isfinite(value)) {
      throw Error(fmt::format("'{}' does not give one finite number", expression));
    }
    return value;
  } catch (const mu::Parser::exception_type& error) {
    throw Error(fmt::format("cannot work out '{}': {}", expression, error.GetMsg()));
  }
}

}  // namespace postfx
