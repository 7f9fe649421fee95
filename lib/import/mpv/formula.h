#pragma once

// The reverse Polish expressions of WIDTH, HEIGHT and WHEN.

#include <functional>
#include <optional>

#include "import/mpv/blocks.h"

namespace postfx::mpv {

struct Formula {
  /// The value of a parameter, or of a side such as "MAIN.w". Nothing for what does not exist.
  using Lookup = std::function<std::optional<double>(const std::string& term)>;

  std::vector<std::string> terms;  ///< Sides end in ".w" or ".h".
  Location where = {};

  /// Throws unless it leaves exactly one number.
  static Formula parse(const Directive& directive);

  /// Nothing, if a term does not exist or a step is not finite.
  [[nodiscard]] std::optional<float> evaluate(const Lookup& lookup) const;
  [[nodiscard]] std::vector<std::string> textures() const;
  [[nodiscard]] std::vector<std::string> variables() const;
};

}  // namespace postfx::mpv
