// The text is not preprocessed, so each change stands beside the declaration that it serves, and
// shares its #if. A macro's body is read as statements of its own.

#include "glsl/zeroed.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <span>

#include "glsl/foreign.h"
#include "glsl/tokens.h"

namespace postfx::glsl {
namespace {

using Tokens = std::span<const Token>;

bool is_basic_type(std::string_view word) {
  static const std::regex kTypes("bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?");
  return word.size() <= 6 && std::regex_match(word.begin(), word.end(), kTypes);
}

bool is_precision(std::string_view word) {
  return word == "highp" || word == "mediump" || word == "lowp";
}

/// Whether a variable with this qualifier gets its value from elsewhere.
bool is_storage(std::string_view word) {
  static const Names kWords = {"const", "uniform", "in", "out", "inout", "varying", "attribute"};
  return kWords.contains(word);
}

/// Past the end there are empty tokens.
Token at(Tokens tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index] : Token{};
}

/// The index after the bracket that closes the one at `open`.
std::size_t past_brackets(Tokens tokens, std::size_t open) {
  int depth = 0;
  do {
    depth += tokens[open++].nesting();
  } while (depth > 0 && open < tokens.size());
  return open;
}

/// The index of the next of the marks outside brackets, or of a bracket that was never opened.
std::size_t next_mark(Tokens tokens, std::size_t from, std::string_view marks) {
  while (from < tokens.size() && !tokens[from].is_one_of(marks) && tokens[from].nesting() >= 0)
    from = past_brackets(tokens, from);
  return from;
}

class Zeroer {
 public:
  explicit Zeroer(std::string_view code) : code_(code) {}

  std::string run() {
    const std::vector<Token> all = tokenize(code_);
    const std::vector<Tokens> macros = macros_of(all);
    const std::vector<Token> tokens = code_tokens(code_);
    for (const Tokens macro : macros) note_alias(macro);
    read(tokens, false);
    for (const Tokens macro : macros) {
      if (!in_fields_.contains(macro[0].text)) read(macro.subspan(1), true);
    }
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, addition] : additions_) {
      text.append(code_.substr(copied, offset - copied)).append(addition);
      copied = offset;
    }
    return text.append(code_.substr(copied));
  }

 private:
  struct Variable {
    std::string_view name;
    std::string zero;
    int dimensions = 0;
  };

  /// Each from its name to the end of its body.
  static std::vector<Tokens> macros_of(Tokens tokens) {
    std::vector<Tokens> macros;
    for (auto first = tokens.begin(); tokens.end() - first > 2; ++first) {
      if (first->text != "#" || first[1].text != "define") continue;
      auto end = first + 3;
      // Two marks in a row paste tokens, and start no directive.
      const auto pastes = [&](auto mark) {
        return mark->text.data()[1] == '#' || mark[-1].text == "#";
      };
      while (end != tokens.end() && end->in_directive && (end->text != "#" || pastes(end))) ++end;
      macros.emplace_back(first + 2, end);
    }
    return macros;
  }

  void note_alias(Tokens macro) {
    if (std::ranges::any_of(macro, [](const Token& token) { return is_storage(token.text); }) &&
        macro.size() <= 3) {
      storage_aliases_.emplace(macro[0].text);
    } else if (macro.size() == (is_precision(at(macro, 1).text) ? 3 : 2)) {
      if (const std::string zero = zero_of(macro.back().text); !zero.empty())
        zeros_.emplace(macro[0].text, fmt::format("{}(0)", macro[0].text));
    }
  }

  /// Nothing unless the word is a type.
  [[nodiscard]] std::string zero_of(std::string_view type) const {
    if (const auto found = zeros_.find(type); found != zeros_.end()) return found->second;
    return is_basic_type(type) ? fmt::format("{}(0)", type) : "";
  }

  void add_after(const Token& token, const std::string& text) {
    additions_[token.end_in(code_)] += text;
  }

  static std::string statements_for(const std::vector<Variable>& variables) {
    std::string text;
    for (const Variable& variable : variables) {
      std::string element(variable.name);
      for (int i = 0; i < variable.dimensions; ++i) {
        text +=
            fmt::format(" for (int pf_i{0} = 0; pf_i{0} < {1}.length(); ++pf_i{0})", i, element);
        element += fmt::format("[pf_i{}]", i);
      }
      text += fmt::format(" {} = {};", element, variable.zero);
    }
    return text;
  }

  /// Moves past any number of pairs of square brackets, and counts them.
  static int skip_dimensions(Tokens tokens, std::size_t& index) {
    int count = 0;
    for (; at(tokens, index).text == "["; ++count) index = past_brackets(tokens, index);
    return count;
  }

  /// Where a declaration stands. In a loop's head there is no room for a statement after it.
  enum class Place { kFile, kBlock, kNoRoom };

  /// Reads the names that follow a type, which ends before `index`.
  void declare(Tokens tokens, std::size_t index, const std::string& zero, Place place) {
    const int of_type = skip_dimensions(tokens, index);
    std::vector<std::size_t> plain;
    std::vector<Variable> arrays;
    while (true) {
      const std::size_t name = index++;
      const int dimensions = of_type + skip_dimensions(tokens, index);
      if (!at(tokens, name).is_word() || !at(tokens, index).is_one_of("=,;")) return;
      if (tokens[index].text != "=" && dimensions == 0) plain.push_back(name);
      if (tokens[index].text != "=" && dimensions > 0)
        arrays.push_back({tokens[name].text, zero, dimensions});
      index = next_mark(tokens, index, ",;");
      if (at(tokens, index).text != ",") break;
      ++index;
    }
    if (at(tokens, index).text != ";") return;
    for (const std::size_t name : plain) add_after(tokens[name], " = " + zero);
    if (arrays.empty() || place == Place::kNoRoom) return;
    add_after(tokens[index],
              place == Place::kBlock ? statements_for(arrays) : at_start_up(arrays, tokens[index]));
  }

  /// `open` is the parenthesis of a function's parameters.
  void clear_outputs(Tokens tokens, std::size_t open) {
    const std::size_t body = past_brackets(tokens, open);
    if (at(tokens, body).text != "{") return;
    // Where #if chooses between two heads, the body cannot know its parameters.
    const std::size_t from = tokens[open].start_in(code_);
    const std::vector<Token> head =
        tokenize(code_.substr(from, tokens[body].start_in(code_) - from));
    if (std::ranges::any_of(head, &Token::in_directive)) return;
    std::vector<Variable> outputs;
    for (std::size_t index = open + 1; index < body; ++index) {
      if (tokens[index].text != "out" || tokens[index - 1].text == "in") continue;
      index += is_precision(at(tokens, index + 1).text) ? 2 : 1;
      Variable output{"", zero_of(at(tokens, index++).text)};
      output.dimensions = skip_dimensions(tokens, index);
      if (!at(tokens, index).is_word() || output.zero.empty()) continue;
      output.name = tokens[index++].text;
      output.dimensions += skip_dimensions(tokens, index);
      outputs.push_back(output);
    }
    add_after(tokens[body], statements_for(outputs));
  }

  /// Returns the index of the brace that closes the fields.
  std::size_t read_struct(Tokens tokens, std::size_t keyword, bool at_file_scope) {
    const std::size_t open = next_mark(tokens, keyword, "{");
    if (at(tokens, open).text != "{") return keyword;
    const std::size_t after = past_brackets(tokens, open);
    for (const Token& token : tokens.subspan(open, after - open)) in_fields_.emplace(token.text);
    const std::size_t end = next_mark(tokens, after, ";");
    if (!at_file_scope || open != keyword + 2 || end == tokens.size()) return after - 1;
    // A uniform that is never set is zero, whatever its fields are.
    const std::string_view name = tokens[keyword + 1].text;
    const std::string zero = zeros_[std::string(name)] = fmt::format("pf_zero{}", name);
    add_after(tokens[end], fmt::format(" uniform {} {};", name, zero));
    if (end == after || is_storage(at(tokens, keyword - 1).text)) return after - 1;
    std::vector<Variable> variables;
    for (std::size_t index = after; index < end; index = next_mark(tokens, index, ",;") + 1) {
      Variable variable{tokens[index++].text, zero};
      variable.dimensions = skip_dimensions(tokens, index);
      if (at(tokens, index).text != "=") variables.push_back(variable);
    }
    add_after(tokens[end], at_start_up(variables, tokens[end]));
    return after - 1;
  }

  /// At file scope, only an initialiser can run statements.
  [[nodiscard]] std::string at_start_up(const std::vector<Variable>& variables,
                                        const Token& place) const {
    return fmt::format(
        " bool pf_clear{0}() {{{1} return true; }} bool pf_cleared{0} = pf_clear{0}();",
        place.start_in(code_), statements_for(variables));
  }

  void read(Tokens tokens, bool is_macro) {
    int braces = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      braces = std::max(0, braces + (token.text == "{" ? 1 : token.text == "}" ? -1 : 0));
      const bool is_block = token.text == "uniform" && at(tokens, i + 2).text == "{";
      if (token.text == "struct" || is_block)
        i = read_struct(tokens, i, !is_macro && braces == 0 && !is_block);
      const std::string zero = token.is_word() ? zero_of(token.text) : "";
      if (zero.empty() && token.text != "void") continue;
      if (at(tokens, i + 1).is_word() && at(tokens, i + 2).text == "(") {
        clear_outputs(tokens, i + 2);
        i = past_brackets(tokens, i + 2) - 1;
        continue;
      }
      const std::size_t first = is_precision(at(tokens, i - 1).text) ? i - 1 : i;
      const Token before = at(tokens, first - 1);
      if (zero.empty() || is_storage(before.text) || storage_aliases_.contains(before.text))
        continue;
      // Whether a macro is used inside a function is not known, so its arrays are left alone.
      const bool in_head = before.text == "(" || (is_macro && braces == 0);
      declare(tokens, i + 1, zero,
              in_head      ? Place::kNoRoom
              : braces > 0 ? Place::kBlock
                           : Place::kFile);
    }
  }

  std::string_view code_;
  Renames zeros_;  ///< Of structs, and of macros that stand for a type.
  Names storage_aliases_;
  Names in_fields_;
  std::map<std::size_t, std::string> additions_;
};

}  // namespace

Source zeroed(const Source& source) { return rewritten(source, Zeroer(source.text()).run()); }

}  // namespace postfx::glsl
