#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace postfx::cli {

/// What the last of a command line's words may become, one to a line. The scripts in completions/
/// ask through `postfx complete WORD...`, and offer files if there is nothing.
std::string completions(const CLI::App& program, const std::vector<std::string>& words);

}  // namespace postfx::cli
