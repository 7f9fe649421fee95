#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace postfx {

/// A parameter's value: one number for each component. A choice is its index, a flag 0 or 1.
using Value = std::vector<double>;

/// One knob of an effect. Parsing, checking, help and the GLSL declaration all come from here.
struct Parameter {
  enum class Type { kFloat, kInt, kBool, kVec2, kVec3, kVec4, kColor, kChoice, kList };

  struct Range {
    double least;
    double most;
  };

  std::string name;
  std::string help;
  Type type = Type::kFloat;
  /// As it would be typed. Without one the parameter is optional, and `has_NAME` says if it is set.
  std::optional<std::string> preset;
  std::optional<Range> range;        ///< Of each component.
  std::vector<std::string> choices;  ///< Of a choice.
  std::vector<std::size_t> counts;   ///< The lengths that a list may have.

  /// Throws a message that names the parameter and says what it takes.
  [[nodiscard]] Value parse(std::string_view text) const;
  /// What it takes, such as "a number from 0 to 10".
  [[nodiscard]] std::string expected() const;
  /// GLSL constants for the value, or for its absence.
  [[nodiscard]] std::string declaration(const std::optional<Value>& value) const;
};

}  // namespace postfx
