#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "glsl/scan.h"

namespace postfx::glsl {

/// Shader text joined from several places, which remembers where each line came from.
class Source {
 public:
  /// Adds whole lines that start at `origin`. Its line is 0 for text that postfx generated.
  void append(std::string_view lines, const Location& origin = {});

  /// Adds another source, with `prefix` before each use of the names.
  void append(const Source& other, const Names& names = {}, std::string_view prefix = {});

  [[nodiscard]] const std::string& text() const { return text_; }

  /// Where a line of `text()`, counted from 1, was written.
  [[nodiscard]] Location locate(int line) const;

  /// The last file that an author wrote, for an error that has no line.
  [[nodiscard]] std::string authors_file() const;

  /// A driver's compile log, with its errors pointing at the authors' files and lines.
  [[nodiscard]] std::string translate_log(std::string_view log) const;

 private:
  struct Piece {
    int first_line;
    Location origin;
  };

  std::string text_;
  std::vector<Piece> pieces_;
  int lines_ = 0;
};

/// What `prefixed` gives the names of the file with this number. Logs are shown without it.
std::string unit_prefix(int unit);

}  // namespace postfx::glsl
