#include "console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "base/files.h"

namespace postfx::cli {

void print(std::string_view text) { write_all(STDOUT_FILENO, bytes_of(text)); }

void print_error(std::string_view text) noexcept {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void complain(std::string_view message) noexcept {
  std::fprintf(stderr, "postfx: %.*s\n", static_cast<int>(message.size()), message.data());
}

std::string skipped_text(std::size_t files) {
  return files == 1 ? "skipped 1 file that is not a picture"
                    : fmt::format("skipped {} files that are not pictures", files);
}

std::string printable(std::string_view name) {
  std::string text;
  for (const std::uint8_t byte : bytes_of(name)) {
    text += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02x}", byte)
                                       : std::string(1, static_cast<char>(byte));
  }
  return text;
}

}  // namespace postfx::cli
