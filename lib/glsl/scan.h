#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace postfx::glsl {

using Names = std::set<std::string, std::less<>>;

/// What a piece of GLSL declares and uses, as far as joining it with other pieces needs to know.
struct Outline {
  struct Signature {
    std::string result;
    std::size_t parameters = 0;

    bool operator==(const Signature&) const = default;
  };

  Names globals;  ///< Functions, variables, types and macros at file scope.
  std::multimap<std::string, Signature, std::less<>> functions;
  Names mentioned;     ///< Every word outside comments, keywords included.
  Names in_constants;  ///< The words that constants at file scope are made of, through macros too.
  bool has_variables = false;  ///< At file scope, and not const.
  bool balanced = true;        ///< Every bracket is closed.

  /// The words in each function's body and each macro's.
  std::map<std::string, Names, std::less<>> bodies;

  /// Whether the function, or any that it may call, has a loop.
  [[nodiscard]] bool loops_in(const std::string& function) const;
};

Outline outline(std::string_view code);

/// Puts `prefix` before each use of the names, so that files with equal names can share a shader.
/// Swizzles and struct fields are left alone, and every line stays where it is.
std::string prefixed(std::string_view code, const Names& names, std::string_view prefix);

/// A float literal that reads back as the nearest float, whatever the locale.
std::string float_literal(double value);

}  // namespace postfx::glsl
