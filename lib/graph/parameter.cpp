#include "graph/parameter.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "glsl/scan.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

std::size_t components(const Parameter& parameter) {
  switch (parameter.type) {
    case Type::kVec2:
      return 2;
    case Type::kVec3:
    case Type::kColor:
      return 3;
    case Type::kVec4:
      return 4;
    case Type::kList:
      return parameter.counts.front();
    default:
      return 1;
  }
}

std::optional<Value> parse_hex_colour(std::string_view digits) {
  if (digits.size() != 3 && digits.size() != 6) return std::nullopt;
  const std::size_t width = digits.size() / 3;
  Value colour;
  for (; !digits.empty(); digits.remove_prefix(width)) {
    unsigned level = 0;
    if (std::from_chars(digits.data(), digits.data() + width, level, 16).ptr !=
        digits.data() + width) {
      return std::nullopt;
    }
    colour.push_back(level / (width == 1 ? 15.0 : 255.0));
  }
  return colour;
}

std::optional<Value> parse_numbers(const Parameter& parameter, std::string_view text) {
  // Keeps every value a finite float, and every whole number an int.
  const double largest = parameter.type == Type::kInt ? 1e9 : 1e30;
  const auto [least, most] = parameter.range.value_or(Parameter::Range{-largest, largest});
  Value value;
  for (const std::string_view part : split(text, ',')) {
    const std::optional<double> number = parse_number(part);
    if (!number || *number < least || *number > most) return std::nullopt;
    if (parameter.type == Type::kInt && *number != std::floor(*number)) return std::nullopt;
    value.push_back(*number);
  }
  if (parameter.type == Type::kList) {
    if (std::ranges::count(parameter.counts, value.size()) == 0) return std::nullopt;
    return value;
  }
  if (value.size() == 1) value.resize(components(parameter), value.front());
  if (value.size() != components(parameter)) return std::nullopt;
  return value;
}

std::optional<Value> try_parse(const Parameter& parameter, std::string_view text) {
  const std::string word = lowercase(text);
  if (parameter.type == Type::kBool) {
    if (word == "true" || word == "1") return Value{1};
    if (word == "false" || word == "0") return Value{0};
    return std::nullopt;
  }
  if (parameter.type == Type::kChoice) {
    const auto found = std::ranges::find(parameter.choices, word, lowercase);
    if (found == parameter.choices.end()) return std::nullopt;
    return Value{static_cast<double>(found - parameter.choices.begin())};
  }
  if (parameter.type == Type::kColor) {
    if (word == "white" || word == "black") return Value(3, word == "white" ? 1 : 0);
    if (word.starts_with('#')) return parse_hex_colour(text.substr(1));
  }
  return parse_numbers(parameter, text);
}

}  // namespace

Value Parameter::parse(std::string_view text) const {
  text = trimmed(text);
  if (std::optional<Value> value = try_parse(*this, text)) return *value;
  const bool decimal_comma = type == Type::kFloat && std::ranges::count(text, ',') == 1;
  throw Error(fmt::format("{} must be {}, not '{}'{}", name, expected(), text,
                          decimal_comma ? "; decimals take a point" : ""));
}

std::string Parameter::expected() const {
  const std::string limits = range ? fmt::format(" from {} to {}", range->least, range->most) : "";
  switch (type) {
    case Type::kFloat:
      return "a number" + limits;
    case Type::kInt:
      return "a whole number" + limits;
    case Type::kBool:
      return "true or false";
    case Type::kColor:
      return "a colour, #rrggbb or r,g,b" + limits;
    case Type::kChoice:
      return fmt::format("one of {}", fmt::join(choices, ", "));
    case Type::kList:
      return fmt::format("{} numbers{}", fmt::join(counts, " or "), limits);
    default:
      return fmt::format("{} numbers{}", components(*this), limits);
  }
}

std::string Parameter::declaration(const std::optional<Value>& value) const {
  const Value numbers = value.value_or(Value(components(*this), 0));
  std::vector<std::string> literals(numbers.size());
  std::ranges::transform(numbers, literals.begin(), [&](double number) {
    return type == Type::kInt ? fmt::to_string(static_cast<int>(number))
                              : glsl::float_literal(number);
  });
  const std::string glsl_type = type == Type::kBool                           ? "bool"
                                : type == Type::kInt || type == Type::kChoice ? "int"
                                : type == Type::kFloat                        ? "float"
                                : type == Type::kList ? fmt::format("float[{}]", numbers.size())
                                                      : fmt::format("vec{}", numbers.size());
  std::string text =
      fmt::format("const {0} {1} = {0}({2});\n", glsl_type, name, fmt::join(literals, ", "));
  if (!preset) text += fmt::format("const bool has_{} = {};\n", name, value.has_value());
  return text;
}

}  // namespace postfx
