#pragma once

// Options that several commands share.

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "batch/recipe.h"
#include "render/renderer.h"

namespace postfx::cli {

/// Options that the library parses, by name without the dashes.
using Settings = std::multimap<std::string, std::string>;

void add_setting(CLI::App& command, Settings& settings, const std::string& key,
                 const std::string& type, const std::string& help);
/// Calls `set(key, text)` for each, and puts the option's name before what it throws.
void apply_settings(const Settings& settings,
                    const std::function<void(const std::string&, const std::string&)>& set);

/// -p, and what shapes the passes' result.
struct RecipeOptions {
  std::vector<std::string> passes;
  Settings settings;
  std::size_t most_passes = Pipeline::kMostPasses;
  bool no_fuse = false;
  bool strip = false;
  Limits limits;

  void add_to(CLI::App& command);
  [[nodiscard]] Recipe parse() const;
};

/// Positional names, each taken literally.
void add_paths(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
               const std::string& help);
void add_limit_options(CLI::App& command, Limits& limits);
struct DeviceOptions {
  std::string device = "auto";
  double timeout = RenderOptions::kDefaultTimeout;

  void add_to(CLI::App& command);
  [[nodiscard]] RenderOptions parse(Profile* profile = nullptr) const;
};

void add_shard_option(CLI::App& command, std::string& shard);
// These set the default too.
void add_jobs_option(CLI::App& command, int& jobs);

}  // namespace postfx::cli
