#pragma once

#include <string>
#include <string_view>

namespace postfx::cli {

/// To standard output. A reader that has gone away is no error.
void print(std::string_view text);
/// To standard error.
void print_error(std::string_view text) noexcept;
/// "postfx: message", as a line on standard error.
void complain(std::string_view message) noexcept;

std::string skipped_text(std::size_t files);

/// A file's name with its control characters spelt out, so that it stays one harmless line.
std::string printable(std::string_view name);

}  // namespace postfx::cli
