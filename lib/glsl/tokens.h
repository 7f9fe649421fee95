#pragma once

#include <string_view>
#include <vector>

namespace postfx::glsl {

/// A word, a number or a single mark. It points into the code that it came from.
struct Token {
  std::string_view text;
  bool in_directive = false;

  [[nodiscard]] bool is_word() const;
  /// Whether it is one of these single marks.
  [[nodiscard]] bool is_one_of(std::string_view marks) const {
    return text.size() == 1 && marks.find(text[0]) != std::string_view::npos;
  }
  /// 1 for an opening bracket of any kind, -1 for a closing one, else 0.
  [[nodiscard]] int nesting() const { return is_one_of("({[") ? 1 : is_one_of(")}]") ? -1 : 0; }
  [[nodiscard]] std::size_t start_in(std::string_view code) const {
    return static_cast<std::size_t>(text.data() - code.data());
  }
  [[nodiscard]] std::size_t end_in(std::string_view code) const {
    return start_in(code) + text.size();
  }
};

/// Without blanks and comments. Macros are not expanded, and every branch of an #if is there.
std::vector<Token> tokenize(std::string_view code);

/// The same, without the directives.
std::vector<Token> code_tokens(std::string_view code);

/// The line, counted from 1, that holds this offset.
int line_at(std::string_view code, std::size_t offset);

}  // namespace postfx::glsl
