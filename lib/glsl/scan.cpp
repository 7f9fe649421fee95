#include "glsl/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "glsl/tokens.h"

namespace postfx::glsl {
namespace {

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
    depth += tokens[i].nesting();
    if (constant && tokens[i].is_word()) found.in_constants.emplace(text);
    if (depth != 0 && body != nullptr && tokens[i].is_word()) body->emplace(text);
    if (depth != 0) continue;
    constant = text == "const" || (constant && text != ";");
    if (i == 0 || i + 1 == tokens.size() || !tokens[i].is_word()) continue;
    const Token& before = tokens[i - 1];
    const Token& after = tokens[i + 1];
    if (!before.is_word() && !before.is_one_of("],")) continue;
    if (is_qualifier(before.text)) continue;  // then this is a type, as in "const float[2]"
    if (after.is_one_of("(=;,[{")) found.globals.emplace(text);
    if (after.is_one_of("=;,[") && !constant) found.has_variables = true;
    if (after.text == "(") {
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
    const Token before = i > 0 ? tokens[i - 1] : Token{};
    in_struct = text == "struct" || (in_struct && text != "}");
    const bool declares_field = in_struct && i + 1 < tokens.size() &&
                                tokens[i + 1].is_one_of(";,[") && !before.is_one_of("{;");
    if (!names.contains(text) || before.text == "." || declares_field) continue;
    const std::size_t at = tokens[i].start_in(code);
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
