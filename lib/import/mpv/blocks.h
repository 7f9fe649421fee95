#pragma once

// The outer form of a user shader: blocks of `//!KEY value` lines, each with a body.

#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace postfx::mpv {

struct Directive {
  std::string_view key;
  std::string_view value;
  Location where;

  /// From `least` to `most` numbers.
  [[nodiscard]] std::vector<double> numbers(std::size_t least, std::size_t most) const;
  /// The same, where each is a whole number from 1 to `largest`.
  [[nodiscard]] std::vector<int> counts(std::size_t least, std::size_t most, int largest) const;
  /// The value, which must be fit for a name in GLSL.
  [[nodiscard]] std::string name() const;
  /// The position of the value among the choices.
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;
  /// For a key that is none of these.
  [[nodiscard]] Error unknown(const std::vector<std::string>& keys) const;
};

/// It points into the text that it came from.
struct Block {
  std::vector<Directive> directives;  ///< One at least.
  std::string_view body = {};
  Location body_start = {};
};

std::vector<Block> blocks_of(std::string_view text, const Path& path);

}  // namespace postfx::mpv
