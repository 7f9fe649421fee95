#include "glsl/tokens.h"

#include <algorithm>

namespace postfx::glsl {
namespace {

bool is_letter(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t end_of(std::string_view code, std::string_view closing, std::size_t from) {
  return std::min(code.find(closing, from), code.size());
}

}  // namespace

bool Token::is_word() const { return !text.empty() && is_letter(text[0]); }

std::vector<Token> tokenize(std::string_view code) {
  std::vector<Token> tokens;
  bool directive = false;
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view two = code.substr(at, 2);
    if (two == "//") {
      at = end_of(code, "\n", at);
      while (at < code.size() && code[at - 1] == '\\') at = end_of(code, "\n", at + 1);
    } else if (two == "/*") {
      at = end_of(code, "*/", at + 2) + 2;
    } else if (two == "\\\n") {
      at += 2;
    } else if (static_cast<unsigned char>(code[at]) <= ' ') {
      if (code[at++] == '\n') directive = false;
    } else {
      const bool number = is_digit(code[at]);
      std::size_t end = at + 1;
      while ((number || is_letter(code[at])) && end < code.size() &&
             (is_letter(code[end]) || is_digit(code[end]) || (number && code[end] == '.'))) {
        ++end;
      }
      const std::string_view text = code.substr(at, end - at);
      directive = directive || text == "#";
      tokens.push_back({text, directive});
      at = end;
    }
  }
  return tokens;
}

std::vector<Token> code_tokens(std::string_view code) {
  std::vector<Token> tokens = tokenize(code);
  std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
  return tokens;
}

int line_at(std::string_view code, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(code.substr(0, offset), '\n'));
}

}  // namespace postfx::glsl
