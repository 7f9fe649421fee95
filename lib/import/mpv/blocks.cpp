#include "import/mpv/blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "glsl/tokens.h"

namespace postfx::mpv {

std::vector<double> Directive::numbers(std::size_t least, std::size_t most) const {
  const std::vector<std::string_view> parts = words(value);
  std::vector<double> found;
  for (const std::string_view part : parts) {
    if (const std::optional<double> number = parse_number(part)) found.push_back(*number);
  }
  if (found.size() == parts.size() && found.size() >= least && found.size() <= most) return found;
  throw Error(where, fmt::format("{} takes {}{}, not '{}'", key,
                                 least < most ? fmt::format("{} to ", least) : "",
                                 counted(most, "number"), value));
}

std::vector<int> Directive::counts(std::size_t least, std::size_t most, int largest) const {
  std::vector<int> found;
  for (const double number : numbers(least, most)) {
    if (number < 1 || number > largest || number != std::floor(number)) {
      throw Error(
          where, fmt::format("{} takes whole numbers from 1 to {}, not '{}'", key, largest, value));
    }
    found.push_back(static_cast<int>(number));
  }
  return found;
}

std::string Directive::name() const {
  const std::vector<glsl::Token> tokens = glsl::tokenize(value);
  if (tokens.size() == 1 && tokens[0].is_word()) return std::string(tokens[0].text);
  throw Error(where, fmt::format("{} takes one name, not '{}'", key, value));
}

std::size_t Directive::choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw Error(where,
              fmt::format("{} is one of {}, not '{}'", key, fmt::join(choices, ", "), value));
}

Error Directive::unknown(const std::vector<std::string>& keys) const {
  return {where, fmt::format("unknown key '{}'{}", key, suggestion(key, keys))};
}

std::vector<Block> blocks_of(std::string_view text, const Path& path) {
  constexpr std::string_view kMark = "//!";
  std::vector<Block> blocks;
  Location where{path.string()};
  bool in_header = false;
  for (const std::string_view raw : split(text, '\n')) {
    ++where.line;
    const bool is_directive = trimmed(raw).starts_with(kMark);
    if (is_directive) {
      if (!in_header) blocks.emplace_back();
      const std::string_view line = trimmed(trimmed(raw).substr(kMark.size()));
      const std::string_view key = line.substr(0, line.find_first_of(" \t"));
      blocks.back().directives.push_back({key, trimmed(line.substr(key.size())), where});
    } else if (in_header) {
      blocks.back().body = raw;
      blocks.back().body_start = where;
    } else if (!blocks.empty()) {
      blocks.back().body = {blocks.back().body.data(), raw.data() + raw.size()};
    }
    in_header = is_directive;
  }
  return blocks;
}

}  // namespace postfx::mpv
