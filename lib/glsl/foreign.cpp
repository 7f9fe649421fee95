#include "glsl/foreign.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

#include "base/text.h"
#include "glsl/embedded.h"
#include "glsl/tokens.h"

namespace postfx::glsl {
namespace {

/// Turns a part of `code` into spaces in `copy`, but for its line ends.
void blank(std::string& copy, std::string_view code, std::string_view part) {
  const auto first = copy.begin() + (part.data() - code.data());
  std::replace_if(
      first, first + std::ssize(part), [](char c) { return c != '\n'; }, ' ');
}

std::string_view between(const char* first, const char* last) { return {first, last}; }
const char* start_of(const Token& token) { return token.text.data(); }
const char* end_of(const Token& token) { return token.text.data() + token.text.size(); }

std::string_view text_of(std::span<const Token> tokens) {
  return tokens.empty() ? "" : between(start_of(tokens.front()), end_of(tokens.back()));
}

/// How many tokens come before the first of the marks that is outside all brackets.
std::size_t count_until(std::span<const Token> tokens, std::string_view marks) {
  int depth = 0;
  std::size_t count = 0;
  for (; count < tokens.size() && (depth > 0 || !tokens[count].is_one_of(marks)); ++count)
    depth += tokens[count].nesting();
  return count;
}

/// `statement` runs from `uniform` to its semicolon.
void add_declarations(std::string_view code, std::span<const Token> statement,
                      std::vector<UniformDeclaration>& found) {
  static const Names kQualifiers = {"uniform", "highp", "mediump", "lowp"};
  std::span<const Token> rest = statement;
  while (kQualifiers.contains(rest.front().text)) rest = rest.subspan(1);
  // Some files spell the precision as a macro, so the type is the last word before the name.
  while (rest.size() > 3 && rest[1].is_word() && rest[2].is_word()) rest = rest.subspan(1);
  if (rest.size() < 3 || !rest[1].is_word()) return;
  const std::string_view type = rest.front().text;
  const std::string_view after = code.substr(statement.back().end_in(code));
  for (rest = rest.subspan(1); rest.size() >= 2;) {
    const std::span<const Token> own =
        rest.first(std::min(count_until(rest, ",;"), rest.size() - 1));
    if (own.empty()) return;
    const std::size_t equals = count_until(own, "=");
    found.push_back({type, own[0].text, equals > 3 ? text_of(own.subspan(2, equals - 3)) : "",
                     text_of(own.subspan(std::min(equals + 1, own.size()))),
                     between(start_of(own[0]), start_of(rest[own.size()])),
                     after.substr(0, after.find('\n')), text_of(statement),
                     line_at(code, own[0].start_in(code))});
    rest = rest.subspan(own.size() + 1);
  }
}

}  // namespace

Source source_of(std::string_view text, const std::string& file) {
  Source source;
  source.append(text, {file, 1});
  return source;
}

Source rewritten(const Source& source, std::string_view text) {
  Source result;
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    result.append(text.substr(0, length), source.locate(line));
    text.remove_prefix(length);
  }
  return result;
}

Parts take_apart(const Source& source) {
  const std::string_view code = source.text();
  const std::vector<Token> tokens = tokenize(code);
  Parts parts;
  std::string body(code);
  int conditions = 0;
  for (auto at = tokens.begin(); tokens.end() - at > 1; ++at) {
    if (at->text != "#") continue;
    const std::string_view name = at[1].text;
    conditions += name == "if" || name == "ifdef" || name == "ifndef" ? 1
                  : name == "endif"                                   ? -1
                                                                      : 0;
    if (name != "version" && name != "extension") continue;
    const auto end = std::find_if(at + 2, tokens.end(), [](const Token& token) {
      return !token.in_directive || token.text == "#";
    });
    const std::string_view whole = text_of({at, end});
    if (name == "extension") {
      parts.extensions.append(conditions > 0 && end[-1].text == "require"
                                  ? std::string(text_of({at, end - 1})) + " enable"
                                  : std::string(whole),
                              source.locate(line_at(code, at->start_in(code))));
    } else if (parts.version.empty()) {
      parts.version = text_of({at + 2, end});
    }
    blank(body, code, whole);
  }
  parts.body = rewritten(source, body);
  return parts;
}

Source renamed(const Source& source, const Renames& renames) {
  const std::string_view code = source.text();
  std::string text;
  std::size_t copied = 0;
  for (const Token& token : tokenize(code)) {
    const auto found = renames.find(token.text);
    if (found == renames.end()) continue;
    text.append(code.substr(copied, token.start_in(code) - copied)).append(found->second);
    copied = token.end_in(code);
  }
  return copied == 0 ? source : rewritten(source, text.append(code.substr(copied)));
}

Renames out_of_the_way(const Names& names) {
  Renames renames;
  for (const std::string& name : names) renames[name] = unit_prefix(0) + name;
  return renames;
}

Renames reserved_words_in(std::string_view code) {
  static const Names kQualifiers = {"buffer",   "coherent",  "noperspective", "patch",  "precise",
                                    "readonly", "restrict",  "sample",        "shared", "smooth",
                                    "flat",     "writeonly", "subroutine",    "packed", "volatile"};
  static const Names kUnused = {
      "active",   "cast",      "class", "common", "external", "filter",   "fixed",     "half",
      "input",    "interface", "long",  "output", "short",    "resource", "partition", "superp",
      "template", "this",      "union", "noise1", "noise2",   "noise3",   "noise4"};
  const std::vector<Token> tokens = tokenize(code);
  Names names;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    if (!kQualifiers.contains(word) && !kUnused.contains(word)) continue;
    // Where it is declared, it follows a type or a comma, and no type follows it.
    const Token& before = tokens[i - 1];
    if (before.text == "define" || (before.is_word() && tokens[i + 1].is_one_of("=;,()[")) ||
        (before.text == "," && tokens[i + 1].is_one_of("=;"))) {
      names.emplace(word);
    }
  }
  return out_of_the_way(names);
}

void append_main(Source& shader, std::string_view statements, const Source& body) {
  const bool has_loops = std::ranges::any_of(tokenize(body.text()), [](const Token& token) {
    return token.text == "for" || token.text == "while";
  });
  if (has_loops) append_library(shader, "loops.glsl");
  shader.append(
      fmt::format("void main() {{ {} {}}}", statements, has_loops ? "pf_check_loops(); " : ""));
  // A pixel that is discarded never comes back to main, and a cut loop may be why it is discarded.
  const Renames checked = {{"discard", "do { pf_check_loops(); discard; } while (false)"}};
  shader.append(has_loops ? renamed(body, checked) : body);
}

void append_wrapping_main(Source& shader, const Source& body) {
  const Renames renames = out_of_the_way({"main"});
  shader.append(fmt::format("void {}();", renames.at("main")));
  append_main(shader, renames.at("main") + "();", renamed(body, renames));
}

std::vector<UniformDeclaration> uniform_declarations(std::string_view code) {
  const std::vector<Token> tokens = code_tokens(code);
  std::vector<UniformDeclaration> found;
  for (auto at = tokens.begin(); at != tokens.end(); ++at) {
    if (at->text != "uniform") continue;
    const std::span<const Token> rest(at, tokens.end());
    const std::size_t length = count_until(rest, ";");
    if (length == rest.size()) break;
    add_declarations(code, rest.first(length + 1), found);
  }
  return found;
}

Source without_uniforms(const Source& source, const Names& names) {
  const std::string_view code = source.text();
  const std::vector<UniformDeclaration> all = uniform_declarations(code);
  std::string text(code);
  for (const UniformDeclaration& one : all) {
    if (!names.contains(one.name)) continue;
    const bool is_needed = std::ranges::any_of(all, [&](const UniformDeclaration& other) {
      return other.statement.data() == one.statement.data() && !names.contains(other.name);
    });
    if (!is_needed) blank(text, code, one.statement);
  }
  return rewritten(source, text);
}

std::vector<double> date_at(double time) {
  namespace chrono = std::chrono;
  constexpr double kDay = 86'400;
  const double days = std::floor(time / kDay);
  const chrono::year_month_day date =
      chrono::sys_days(chrono::year(2000) / 1 / 1) + chrono::days(static_cast<int>(days));
  return {static_cast<double>(int{date.year()}), static_cast<double>(unsigned{date.month()}),
          static_cast<double>(unsigned{date.day()}), time - days * kDay};
}

}  // namespace postfx::glsl
