#include "import/stages/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "glsl/foreign.h"
#include "glsl/tokens.h"

namespace postfx {
namespace {

using glsl::Token;

/// `rest` follows a use of the output.
bool leaves_no_alpha(std::span<const Token> rest) {
  const std::span statement(rest.begin(), std::ranges::find(rest, ";", &Token::text));
  if (statement.size() >= 2 && statement[0].text == ".")
    return statement[1].text.find_first_of("awq") == std::string_view::npos;
  // = vec4(..., 0)
  return statement.size() > 6 && statement[0].text == "=" && statement[1].text == "vec4" &&
         statement.end()[-3].text == "," && parse_number(statement.end()[-2].text) == 0 &&
         std::none_of(
             statement.begin() + 2, statement.end() - 1,
             [depth = 0](const Token& token) mutable { return (depth += token.nesting()) == 0; });
}

}  // namespace

glsl::Source with_visible_output(const glsl::Source& fragment) {
  const std::vector<Token> tokens = glsl::tokenize(fragment.text());
  std::string_view output = "gl_FragColor";
  auto first = tokens.begin();
  for (auto at = first; tokens.end() - at > 3; ++at) {
    if (at[0].text != "out" || at[1].text != "vec4" || at[3].text != ";") continue;
    output = at[2].text;
    first = at + 3;
    break;
  }
  bool is_written = false;
  for (auto at = first; at != tokens.end(); ++at) {
    if (at->text != output) continue;
    if (!leaves_no_alpha({at + 1, tokens.end()})) return fragment;
    is_written = true;
  }
  if (!is_written) return fragment;
  glsl::Source visible = glsl::renamed(fragment, {{"main", "pf_unseen"}});
  visible.append(fmt::format("void main() {{ pf_unseen(); {}.a = 1.0; }}", output));
  return visible;
}

}  // namespace postfx
