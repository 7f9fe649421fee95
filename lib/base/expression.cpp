#include "base/expression.h"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <mutex>
#include <numbers>

#include "base/error.h"
#include "base/text.h"

namespace postfx {
namespace {

void define_functions(mu::Parser& parser) {
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineFun(
      "ceil", +[](double x) { return std::ceil(x); });
  parser.DefineFun(
      "floor", +[](double x) { return std::floor(x); });
  parser.DefineFun(
      "round", +[](double x) { return std::round(x); });
  parser.DefineFun(
      "fract", +[](double x) { return x - std::floor(x); });
  parser.DefineFun(
      "mod", +[](double x, double y) { return x - y * std::floor(x / y); });
  parser.DefineFun(
      "pow", +[](double x, double y) { return std::pow(x, y); });
  parser.DefineFun(
      "clamp",
      +[](double x, double least, double most) { return std::min(std::max(x, least), most); });
  parser.DefineFun(
      "mix", +[](double a, double b, double share) { return a + (b - a) * share; });
}

/// Calls `action` with a parser that holds the expression, and the names that it uses.
template <class Action>
auto with_parser(const std::string& expression, const Variables& known, Action action) {
  // muParser's instances share static state, so threads could not each have their own.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static mu::Parser parser;
  if (!parser.GetConst().contains("pi")) define_functions(parser);
  try {
    parser.ClearVar();
    parser.SetExpr(expression);
    Variables used;
    for (const auto& [name, address] : parser.GetUsedVar()) {
      if (!known.contains(name)) {
        std::vector<std::string> names;
        for (const auto& variable : known) names.push_back(variable.first);
        throw Error(
            fmt::format("unknown name '{}'{}", name, names.empty() ? "" : suggestion(name, names)));
      }
      used[name] = known.at(name);
    }
    return action(parser, used);
  } catch (const mu::Parser::exception_type& error) {
    throw Error(error.GetMsg());
  }
}

}  // namespace

double evaluate(const std::string& expression, const Variables& variables) {
  if (const auto number = parse_number(expression)) return *number;
  if (const auto found = variables.find(expression); found != variables.end()) return found->second;
  return with_parser(expression, variables, [](mu::Parser& parser, Variables& used) {
    for (auto& [name, value] : used) parser.DefineVar(name, &value);
    const double value = parser.Eval();
    if (parser.GetNumResults() != 1 || !std::isfinite(value))
      throw Error("it does not give one finite number");
    return value;
  });
}

std::set<std::string> variables_of(const std::string& expression, const Variables& known) {
  if (parse_number(expression)) return {};
  return with_parser(expression, known, [](const mu::Parser& /*parser*/, const Variables& used) {
    std::set<std::string> names;
    for (const auto& variable : used) names.insert(variable.first);
    return names;
  });
}

}  // namespace postfx
