#include "import/mpv/formula.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"

namespace postfx::mpv {
namespace {

bool is_binary(std::string_view term) {
  return term.size() == 1 && std::string_view("+-*/%><=").find(term[0]) != std::string::npos;
}

bool is_side(std::string_view term) { return term.ends_with(".w") || term.ends_with(".h"); }

/// In single precision, as the players do it: conditions sit right on thresholds such as 1.2.
float combine(char sign, float a, float b) {
  switch (sign) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return std::fmod(a, b);
    case '>':
      return a > b ? 1 : 0;
    case '<':
      return a < b ? 1 : 0;
    default:
      return std::abs(a - b) <= 1e-6F * std::max(std::abs(a), std::abs(b)) ? 1 : 0;
  }
}

}  // namespace

Formula Formula::parse(const Directive& directive) {
  Formula formula{{}, directive.where};
  int depth = 0;
  for (const std::string_view word : words(directive.value)) {
    const bool is_long = word.ends_with(".width") || word.ends_with(".height");
    formula.terms.emplace_back(is_long ? word.substr(0, word.rfind('.') + 2) : word);
    depth += is_binary(word) ? -1 : word == "!" ? 0 : 1;
    if (depth < 1) break;
  }
  if (depth == 1) return formula;
  throw Error(directive.where,
              fmt::format("{} takes a reverse Polish expression, such as 'HOOKED.w 2 *', not '{}'",
                          directive.key, directive.value));
}

std::optional<float> Formula::evaluate(const Lookup& lookup) const {
  std::vector<float> stack;
  for (const std::string& term : terms) {
    if (term == "!") {
      stack.back() = stack.back() == 0 ? 1 : 0;
    } else if (is_binary(term)) {
      const float right = stack.back();
      stack.pop_back();
      stack.back() = combine(term[0], stack.back(), right);
    } else {
      std::optional<double> value = parse_number(term);
      if (!value) value = lookup(term);
      if (!value) return std::nullopt;
      stack.push_back(static_cast<float>(*value));
    }
    if (!std::isfinite(stack.back())) return std::nullopt;
  }
  return stack.back();
}

std::vector<std::string> Formula::textures() const {
  std::vector<std::string> names;
  for (const std::string& term : terms) {
    if (is_side(term)) names.push_back(term.substr(0, term.size() - 2));
  }
  return names;
}

std::vector<std::string> Formula::variables() const {
  std::vector<std::string> names;
  for (const std::string& term : terms) {
    if (!is_side(term) && !is_binary(term) && term != "!" && !parse_number(term))
      names.push_back(term);
  }
  return names;
}

}  // namespace postfx::mpv
