#include "import/stages/vertex_stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>
#include <span>

#include "base/text.h"
#include "glsl/tokens.h"

namespace postfx {
namespace {

using glsl::Token;
using Tokens = std::span<const Token>;

/// A vec4, in the terms of shaders/lib/stages/scene.glsl.
std::optional<std::string> meaning_of(std::string_view name) {
  static const std::vector<std::pair<std::regex, std::string>> kMeanings = [] {
    std::vector<std::pair<std::regex, std::string>> meanings;
    for (const auto& [pattern, meaning] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"texcoords?|texturecoord|uv|st", "pf_coordinate(0)"},
             {"(?:texcoord|uv)([0-7])", "pf_coordinate($1)"},
             {"texcoord([0-2])([0-2])", "pf_coordinate(0) + pf_step * vec4($1 - 1, $2 - 1, 0, 0)"},
             {"texdim", "pf_dimensions(0)"},
             {"texdim([0-7])", "pf_dimensions($1)"},
             {"position|pos|worldspacepos", "pf_model * pf_vertex"},
             {"normal|norm|worldspacenorm", "vec4(pf_world_normal(), 0)"},
             {"colou?r", "pf_color * pf_tint"},
             {"cameraindex|instance", "vec4(0)"}}) {
      meanings.emplace_back(fmt::format("^(?:v_?)?(?:{})(?:varying)?$", pattern), meaning);
    }
    return meanings;
  }();
  const std::string word = lowercase(name);
  for (const auto& [pattern, meaning] : kMeanings) {
    if (std::regex_match(word, pattern)) return std::regex_replace(word, pattern, meaning);
  }
  return std::nullopt;
}

/// Cuts at each of the marks outside brackets, and after the body of a function.
std::vector<Tokens> cut(Tokens tokens, std::string_view marks) {
  std::vector<Tokens> parts;
  int depth = 0;
  bool in_function = false;
  auto first = tokens.begin();
  for (auto at = first; at != tokens.end(); ++at) {
    if (depth == 0 && at->text == "{") in_function = at != first && at[-1].text == ")";
    depth += at->nesting();
    if (depth != 0 || !(at->is_one_of(marks) || (in_function && at->text == "}"))) continue;
    parts.emplace_back(first, at);
    first = at + 1;
  }
  if (first != tokens.end()) parts.emplace_back(first, tokens.end());
  return parts;
}

std::string spelt(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.text == "in" || token.text == "varying" ? "out" : token.text).append(" ");
  return text;
}

/// One name of a declaration, after its qualifiers and type.
struct Variable {
  Tokens kind;
  std::string_view name;
  bool is_array = false;
};

std::vector<Variable> variables_of(Tokens statement) {
  std::vector<Variable> variables;
  Tokens kind;
  for (const Tokens part : cut(statement, ",")) {
    const auto end = std::ranges::find(part, "[", &Token::text);
    const auto length = static_cast<std::size_t>(end - part.begin());
    if (kind.empty() && length > 1) kind = part.first(length - 1);
    if (!kind.empty() && length > 0) variables.push_back({kind, end[-1].text, end != part.end()});
  }
  return variables;
}

class Writer {
 public:
  Writer(const glsl::Source& next, bool is_geometry)
      : next_(next), tokens_(glsl::code_tokens(next.text())), is_geometry_(is_geometry) {
    for (const Tokens statement : cut(tokens_, ";")) {
      // A function's parameters may be `in` too, but they are within brackets.
      int depth = 0;
      const bool is_input = std::ranges::any_of(statement, [&](const Token& token) {
        depth += token.nesting();
        return depth == 0 && (token.text == "in" || token.text == "varying");
      });
      if (is_input) add(statement);
    }
  }

  [[nodiscard]] glsl::Source source() const {
    const auto mentions = [&](std::string_view word) {
      return next_.text().find(word) != std::string::npos;
    };
    std::string fixed;
    if (mentions("gl_Color") || mentions("gl_FrontColor")) fixed += "gl_FrontColor = gl_Color;\n";
    for (int unit = 0; mentions("gl_TexCoord") && unit < 8; ++unit)
      fixed += fmt::format("gl_TexCoord[{0}] = pf_coordinate({0});\n", unit);
    glsl::Source source;
    source.append(fmt::format("{}void main() {{\ngl_Position = ftransform();\n{}{}}}",
                              declarations_, assignments_, fixed));
    return source;
  }

 private:
  void add(Tokens statement) {
    const auto open = std::ranges::find(statement, "{", &Token::text);
    if (open != statement.end())
      return add_block({statement.begin(), open},
                       {open + 1, std::ranges::find(open, statement.end(), "}", &Token::text)});
    for (const Variable& variable : variables_of(statement)) {
      if (variable.is_array != is_geometry_ || written_.contains(variable.name)) continue;
      if (!assign(variable, "")) continue;
      written_.emplace(variable.name);
      declarations_ += fmt::format("{}{};\n", spelt(variable.kind), variable.name);
    }
  }

  void add_block(Tokens head, Tokens members) {
    const std::string_view name = head.back().text;
    if (name == "gl_PerVertex" || !written_.emplace(name).second) return;
    declarations_ += fmt::format("{}{{ {}}} pf_out_{};\n", spelt(head), spelt(members), name);
    for (const Tokens member : cut(members, ";")) {
      for (const Variable& variable : variables_of(member)) {
        if (!variable.is_array && assign(variable, fmt::format("pf_out_{}.", name))) continue;
        if (std::ranges::count(tokens_, variable.name, &Token::text) == 1) continue;
        const std::string_view code = next_.text();
        throw Error(next_.locate(glsl::line_at(code, member.front().start_in(code))),
                    fmt::format("the default vertex stage has no '{}'; write a vertex shader",
                                variable.name));
      }
    }
  }

  bool assign(const Variable& variable, const std::string& owner) {
    const std::optional<std::string> meaning = meaning_of(variable.name);
    if (meaning) {
      assignments_ += fmt::format("{}{} = {}({});\n", owner, variable.name,
                                  variable.kind.back().text, *meaning);
    }
    return meaning.has_value();
  }

  const glsl::Source& next_;
  std::vector<Token> tokens_;
  bool is_geometry_;
  glsl::Names written_;
  std::string declarations_;
  std::string assignments_;
};

}  // namespace

glsl::Source vertex_stage_for(const glsl::Source& next, bool is_geometry) {
  return Writer(next, is_geometry).source();
}

}  // namespace postfx
