#pragma once

#include <any>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/expression.h"
#include "base/files.h"
#include "graph/graph.h"

namespace postfx {

/// One knob of an effect. Parsing, checking, help and the GLSL declaration all come from here.
struct Parameter {
  enum class Type {
    kFloat,
    kInt,
    kBool,  ///< 0 or 1.
    kVec2,
    kVec3,
    kVec4,
    kColor,   ///< Encoded red, green and blue.
    kRgba,    ///< The same with straight alpha.
    kChoice,  ///< Its index.
    kList,
    kPicture,  ///< A file, or @LABEL.
    kFile,     ///< Whatever `load` makes of it.
  };

  struct Range {
    double least;
    double most;
  };

  std::string name;
  std::string help;
  Type type = Type::kFloat;
  /// As it would be typed. Without one the parameter is optional, unless it is `required`.
  std::optional<std::string> preset = {};
  std::optional<Range> range = {};  ///< Of each component.
  std::vector<std::string> choices =
      {};  ///< Of a choice; for a file, the words that may stand for one.
  std::vector<std::size_t> counts = {};  ///< The lengths that a list may have.
  bool required = false;
  bool rising = false;  ///< The list is of points (x, y), and x must rise.
  /// Reads a kFile, once for a whole batch. A path starts from `folder`.
  std::function<std::any(const std::string& text, const Path& folder)> load = {};

  [[nodiscard]] bool is_numeric() const { return type < Type::kPicture; }
  /// How many numbers it takes; for a list, the first of its counts.
  [[nodiscard]] std::size_t components() const;

  /// Numbers may be expressions of the variables. Throws a message that names the parameter and
  /// says what it takes.
  [[nodiscard]] Value parse(std::string_view text, const Variables& variables = {}) const;
  /// Which of the variables the text uses. If any, its form is checked, and its range is not.
  [[nodiscard]] std::set<std::string> variables_in(std::string_view text,
                                                   const Variables& variables) const;
  /// What it takes, such as "a number from 0 to 10".
  [[nodiscard]] std::string expected() const;
};

/// What the numbers of any pass may be expressions of.
Variables pass_variables(const Moment& moment = {}, Size input = {});

/// Numbers as they would be typed, for a preset.
std::string typed(const Value& value);

}  // namespace postfx
