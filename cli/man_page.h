#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace postfx::cli {

/// postfx(1) in roff, from the commands' own options and the effects' headers.
std::string man_page(const CLI::App& program);

}  // namespace postfx::cli
