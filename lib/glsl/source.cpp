#include "glsl/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"

namespace postfx::glsl {

void Source::append(std::string_view lines, const Location& origin) {
  if (lines.empty()) return;
  pieces_.push_back({lines_ + 1, origin});
  text_ += lines;
  lines_ += static_cast<int>(std::ranges::count(lines, '\n'));
  if (!lines.ends_with('\n')) {
    text_ += '\n';
    ++lines_;
  }
}

void Source::append(const Source& other, const Names& names, std::string_view prefix) {
  for (const Piece& piece : other.pieces_)
    pieces_.push_back({lines_ + piece.first_line, piece.origin});
  text_ += names.empty() ? other.text_ : prefixed(other.text_, names, prefix);
  lines_ += other.lines_;
}

Location Source::locate(int line) const {
  const auto after = std::ranges::upper_bound(pieces_, line, {}, &Piece::first_line);
  if (after == pieces_.begin()) return {};
  const Piece& piece = *std::prev(after);
  if (piece.origin.line == 0) return piece.origin;
  return {piece.origin.file, piece.origin.line + line - piece.first_line};
}

std::string Source::authors_file() const {
  std::string file = "generated code";
  for (const Piece& piece : pieces_) {
    if (!piece.origin.file.empty() && !piece.origin.file.starts_with("lib/"))
      file = piece.origin.file;
  }
  return file;
}

std::string Source::translate_log(std::string_view log) const {
  constexpr std::size_t kMostLines = 8;
  // Mesa writes "0:12(5): ", NVIDIA "0(12) : ", and others "ERROR: 0:12: ".
  const std::regex position(R"(^(?:ERROR: )?\d+[:(](\d{1,9})(?:\(\d+\)|\) )?: *)");
  const std::regex prefix(R"(\bpf\d+u)");
  std::vector<std::string> messages;
  for (const std::string_view raw : split(trimmed(log), '\n')) {
    std::string line = std::regex_replace(std::string(raw), prefix, "");
    if (std::smatch match; std::regex_search(line, match, position)) {
      const Location where = locate(std::stoi(match[1]));
      // Once an author's line has failed, the generated calls to it fail too.
      if (match.suffix().str().starts_with("warning") || (where.file.empty() && !messages.empty()))
        continue;
      line = fmt::format("{}: {}", where.file.empty() ? "generated code" : where.text(),
                         match.suffix().str());
    }
    if (messages.size() < kMostLines && std::ranges::find(messages, line) == messages.end()) {
      messages.push_back(line);
    }
  }
  return fmt::to_string(fmt::join(messages, "\n"));
}

std::string unit_prefix(int unit) { return fmt::format("pf{}u", unit); }

}  // namespace postfx::glsl
