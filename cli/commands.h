#pragma once

#include <CLI/CLI.hpp>

#include <functional>

namespace postfx::cli {

/// The exit status of every command.
enum Status {
  kAllWell = 0,
  kSomeFailed = 1,  ///< It ran, and a file or a test failed.
  kCouldNotRun = 2,
};

/// Runs a command with the options that were parsed for it.
using Action = std::function<Status()>;

// Each declares its options on its own subcommand.
Action define_apply(CLI::App& command);
Action define_compare(CLI::App& command);
Action define_test(CLI::App& command);
Action define_list(CLI::App& command);
Action define_help(CLI::App& command);
Action define_plan(CLI::App& command);
Action define_doctor(CLI::App& command);

}  // namespace postfx::cli
