#include "graph/parameter.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

/// Commas inside parentheses separate nothing.
std::vector<std::string> parts_of(std::string_view text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c == ',' && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::optional<Value> parse_hex_colour(std::string_view digits) {
  const std::size_t width = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  Value colour;
  for (; !digits.empty(); digits.remove_prefix(width)) {
    unsigned level = 0;
    const char* end = digits.data() + width;
    if (std::from_chars(digits.data(), end, level, 16).ptr != end) return std::nullopt;
    colour.push_back(level / (width == 1 ? 15.0 : 255.0));
  }
  return colour;
}

/// A value that is spelt as a word, not as numbers.
std::optional<Value> parse_word(const Parameter& parameter, std::string_view text) {
  const std::string word = lowercase(text);
  if (parameter.type == Type::kBool && (word == "true" || word == "false"))
    return Value{word == "true" ? 1.0 : 0.0};
  if (parameter.type == Type::kChoice) {
    const auto found = std::ranges::find(parameter.choices, word, lowercase);
    if (found != parameter.choices.end())
      return Value{static_cast<double>(found - parameter.choices.begin())};
  }
  if (parameter.type != Type::kColor && parameter.type != Type::kRgba) return std::nullopt;
  if (word.starts_with('#')) return parse_hex_colour(text.substr(1));
  static const std::map<std::string, Value> kColours = {
      {"white", {1, 1, 1}},           {"black", {0, 0, 0}},  {"red", {1, 0, 0}},
      {"green", {0, 128 / 255.0, 0}}, {"blue", {0, 0, 1}},   {"cyan", {0, 1, 1}},
      {"magenta", {1, 0, 1}},         {"yellow", {1, 1, 0}}, {"transparent", {0, 0, 0, 0}}};
  const auto found = kColours.find(word);
  return found == kColours.end() ? std::nullopt : std::optional(found->second);
}

/// Gives one number to every component, and a colour its alpha. False if the count is wrong.
bool complete(const Parameter& parameter, Value& value) {
  if (parameter.type == Type::kList) return std::ranges::count(parameter.counts, value.size()) > 0;
  const bool rgba = parameter.type == Type::kRgba;
  if (value.size() == 1) value.resize(rgba ? 3 : parameter.components(), value.front());
  if (rgba && value.size() == 3) value.push_back(1);
  return value.size() == parameter.components();
}

bool is_in_range(const Parameter& parameter, double number) {
  if (parameter.type == Type::kBool) return number == 0 || number == 1;
  if (parameter.type == Type::kInt && number != std::floor(number)) return false;
  // Keeps every value a finite float, and every whole number an int.
  const double largest = parameter.type == Type::kInt ? 2147483647 : 1e30;
  const auto [least, most] = parameter.range.value_or(Parameter::Range{-largest, largest});
  return number >= least && number <= most;
}

Error refusal(const Parameter& parameter, std::string_view text, const std::string& reason = "") {
  const bool decimal_comma = parameter.type == Type::kFloat && parts_of(text).size() == 2;
  return Error(fmt::format("{} must be {}, not '{}'{}", parameter.name, parameter.expected(), text,
                           decimal_comma ? "; decimals take a point" : reason));
}

bool takes_numbers(const Parameter& parameter, std::string_view text) {
  return parameter.type != Type::kChoice && !text.starts_with('#') && !parse_word(parameter, text);
}

}  // namespace

std::size_t Parameter::components() const {
  if (type == Type::kList) return counts.front();
  if (type == Type::kVec4 || type == Type::kRgba) return 4;
  return type == Type::kVec3 || type == Type::kColor ? 3 : type == Type::kVec2 ? 2 : 1;
}

std::set<std::string> Parameter::variables_in(std::string_view text,
                                              const Variables& variables) const {
  text = trimmed(text);
  if (!takes_numbers(*this, text)) return {};
  std::set<std::string> used;
  const std::vector<std::string> parts = parts_of(text);
  if (Value shape(parts.size()); !complete(*this, shape)) throw refusal(*this, text);
  try {
    for (const std::string& part : parts) used.merge(variables_of(part, variables));
  } catch (const Error& error) {
    throw refusal(*this, text, std::string(": ") + error.what());
  }
  return used;
}

Value Parameter::parse(std::string_view text, const Variables& variables) const {
  text = trimmed(text);
  Value value = parse_word(*this, text).value_or(Value{});
  bool worked_out = false;
  for (const std::string& part :
       takes_numbers(*this, text) ? parts_of(text) : std::vector<std::string>{}) {
    try {
      const double number = evaluate(part, variables);
      const bool is_plain = parse_number(part).has_value();
      worked_out = worked_out || !is_plain;
      value.push_back(type == Type::kInt && !is_plain ? std::round(number) : number);
    } catch (const Error& error) {
      throw refusal(*this, text, std::string(": ") + error.what());
    }
  }
  const auto fits = [&](double number) {
    return type == Type::kChoice || is_in_range(*this, number);
  };
  for (std::size_t i = 2; rising && i < value.size(); i += 2) {
    if (value[i] <= value[i - 2])
      throw Error(fmt::format("the points of {} must be in rising order, and {} follows {}", name,
                              value[i], value[i - 2]));
  }
  if (complete(*this, value) && std::ranges::all_of(value, fits)) return value;
  throw refusal(*this, text, worked_out ? ", which comes to " + typed(value) : "");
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
    case Type::kRgba:
      return "a colour, #rrggbb[aa] or r,g,b[,a]" + limits;
    case Type::kChoice:
      return fmt::format("one of {}", fmt::join(choices, ", "));
    case Type::kList:
      if (counts.size() > 4)
        return fmt::format("{}, {}, ... {} numbers{}", counts[0], counts[1], counts.back(), limits);
      return fmt::format("{} numbers{}", fmt::join(counts, " or "), limits);
    case Type::kPicture:
      return "a picture file or @LABEL";
    case Type::kFile:
      return choices.empty() ? "a file" : fmt::format("{} or a file", fmt::join(choices, ", "));
    default:
      return fmt::format("{} numbers{}", components(), limits);
  }
}

Variables pass_variables(const Moment& moment, Size input) {
  return {{"t", moment.time},
          {"frame", moment.frame},
          {"audio", moment.audio},
          {"width", input.width},
          {"height", input.height}};
}

std::string typed(const Value& value) { return fmt::to_string(fmt::join(value, ",")); }

}  // namespace postfx
