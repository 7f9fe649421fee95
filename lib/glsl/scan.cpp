#include "glsl/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

namespace postfx::glsl {
namespace {

struct Token {
  std::string_view text;
  bool in_directive = false;

  [[nodiscard]] bool is_word() const { return !text.empty() && (is_letter(text[0])); }
  static bool is_letter(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t end_of(std::string_view code, std::string_view closing, std::size_t from) {
  return std::min(code.find(closing, from), code.size());
}

/// Words, numbers and single marks, without blanks and comments.
std::vector<Token> tokenize(std::string_view code) {
  std::vector<Token> tokens;
  bool directive = false;
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view two = code.substr(at, 2);
    if (two == "//") {
      at = end_of(code, "\n", at);
    } else if (two == "/*") {
      at = end_of(code, "*/", at + 2) + 2;
    } else if (two == "\\\n") {
      at += 2;
    } else if (static_cast<unsigned char>(code[at]) <= ' ') {
      if (code[at++] == '\n') directive = false;
    } else {
      const bool number = is_digit(code[at]);
      std::size_t end = at + 1;
      while ((number || Token::is_letter(code[at])) && end < code.size() &&
             (Token::is_letter(code[end]) || is_digit(code[end]) || (number && code[end] == '.'))) {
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

bool is_one_of(std::string_view text, std::string_view marks) {
  return text.size() == 1 && marks.find(text[0]) != std::string_view::npos;
}

bool is_qualifier(std::string_view word) {
  return word == "const" || word == "highp" || word == "mediump" || word == "lowp";
}

/// `rest` starts after a function's opening parenthesis.
std::size_t count_parameters(std::span<const Token> rest) {
  const auto end = std::ranges::find(rest, ")", &Token::text);
  if (end - rest.begin() < 2) return 0;  // nothing, or "void"
  return 1 + static_cast<std::size_t>(std::ranges::count(rest.begin(), end, ",", &Token::text));
}

/// At file scope, a declared name follows a type or a comma and precedes one of a few marks.
void find_declarations(std::span<const Token> tokens, Outline& found) {
  int depth = 0;
  Names* body = nullptr;  // of the function that was named last
  bool constant = false;  // the statement so far holds "const"
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    depth += is_one_of(text, "({[") ? 1 : is_one_of(text, ")}]") ? -1 : 0;
    if (constant && tokens[i].is_word()) found.in_constants.emplace(text);
    if (depth != 0 && body != nullptr && tokens[i].is_word()) body->emplace(text);
    if (depth != 0) continue;
    constant = text == "const" || (constant && text != ";");
    if (i == 0 || i + 1 == tokens.size() || !tokens[i].is_word()) continue;
    const Token& before = tokens[i - 1];
    const std::string_view after = tokens[i + 1].text;
    if (!before.is_word() && !is_one_of(before.text, "],")) continue;
    if (is_qualifier(before.text)) continue;  // then this is a type, as in "const float[2]"
    if (is_one_of(after, "(=;,[{")) found.globals.emplace(text);
    if (is_one_of(after, "=;,[") && !constant) found.has_variables = true;
    if (after == "(") {
      body = &found.bodies[std::string(text)];
      found.functions.emplace(text, Outline::Signature{std::string(before.text),
                                                       count_parameters(tokens.subspan(i + 2))});
    }
  }
  found.balanced = depth == 0;
}

}  // namespace

bool Outline::loops_in(const std::string& function) const {
  Names reached = {function};
  for (std::vector<std::string> open = {function}; !open.empty();) {
    const auto body = bodies.find(open.back());
    open.pop_back();
    if (body == bodies.end()) continue;
    std::ranges::copy_if(body->second, std::back_inserter(open),
                         [&](const std::string& word) { return reached.insert(word).second; });
  }
  return reached.contains("for") || reached.contains("while");
}

Outline outline(std::string_view code) {
  Outline found;
  std::vector<Token> tokens = tokenize(code);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_word()) continue;
    found.mentioned.emplace(tokens[i].text);
    if (i >= 2 && tokens[i - 2].text == "#" && tokens[i - 1].text == "define") {
      found.globals.emplace(tokens[i].text);
    }
  }

  const auto directives =
      std::ranges::stable_partition(tokens, [](const Token& token) { return !token.in_directive; });
  find_declarations(std::span(tokens.begin(), directives.begin()), found);
  // A macro is defined before its use, so one walk backward finds those within others.
  for (auto end = directives.end(), at = end; at != directives.begin();) {
    if ((--at)->text != "#") continue;
    for (const Token& token : std::span(at, end - at > 2 && at[1].text == "define" ? end : at)) {
      found.bodies[std::string(at[2].text)].emplace(token.text);
      if (found.in_constants.contains(at[2].text)) found.in_constants.emplace(token.text);
    }
    end = at;
  }
  return found;
}

std::string prefixed(std::string_view code, const Names& names, std::string_view prefix) {
  const std::vector<Token> tokens = tokenize(code);
  std::string out;
  std::size_t copied = 0;
  bool in_struct = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    const std::string_view before = i > 0 ? tokens[i - 1].text : "";
    in_struct = text == "struct" || (in_struct && text != "}");
    const bool declares_field = in_struct && i + 1 < tokens.size() &&
                                is_one_of(tokens[i + 1].text, ";,[") && !is_one_of(before, "{;");
    if (!names.contains(text) || before == "." || declares_field) continue;
    const auto at = static_cast<std::size_t>(text.data() - code.data());
    out.append(code.substr(copied, at - copied)).append(prefix);
    copied = at;
  }
  return out.append(code.substr(copied));
}

std::string float_literal(double value) {
  std::string text = fmt::to_string(static_cast<float>(value));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text;
}

}  // namespace postfx::glsl
