#pragma once

#include <CLI/CLI.hpp>

#include "batch/recipe_text.h"

namespace postfx::cli {

// Options that several commands share.

/// Positional names, each taken literally.
void add_paths(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
               const std::string& help);
/// -p, and what shapes the passes' result.
void add_pass_options(CLI::App& command, RecipeText& recipe);
void add_limit_options(CLI::App& command, Limits& limits);
void add_device_option(CLI::App& command, std::string& device);
/// Sets the default too.
void add_jobs_option(CLI::App& command, int& jobs);

}  // namespace postfx::cli
