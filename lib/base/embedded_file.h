#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace postfx {

/// A text file that cmake/Embed.cmake has compiled into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

inline std::string_view embedded_text(std::span<const EmbeddedFile> files, std::string_view path) {
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  if (found == files.end()) throw std::logic_error(std::string(path) + " was not embedded");
  return found->text;
}

}  // namespace postfx
