#include <malloc.h>
#include <CLI/CLI.hpp>

#include <array>

#include "base/interrupt.h"
#include "base/text.h"
#include "commands.h"
#include "complete.h"
#include "console.h"
#include "render/renderer.h"

namespace postfx::cli {
namespace {

struct Command {
  const char* name;
  const char* summary;
  Action (*define)(CLI::App&);
};

constexpr std::array kCommands = {
    Command{"apply", "Run passes over files, folders or a pipe", define_apply},
    Command{"compare", "Compare two pictures, or two folders of them", define_compare},
    Command{"test", "Render the cases of suites and hold them against golden pictures",
            define_test},
    Command{"list", "List the built-in effects", define_list},
    Command{"help", "Describe an effect or a command", define_help},
    Command{"plan", "Show how passes are fused into kernels", define_plan},
    Command{"doctor", "Show the devices, limits and formats, or why there is no context",
            define_doctor},
};

/// A thread's heap otherwise grows a page at a time, which costs the driver's start 2,000 system
/// calls. Setting the padding stops the threshold from adapting, so that is set too.
void grow_heaps_in_large_steps() {
  mallopt(M_TOP_PAD, 12 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
}

Status run(int argc, char** argv) {
  CLI::App app("Runs shaders over pictures, with no display.", "postfx");
  app.set_version_flag("--version", "postfx " POSTFX_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Example:\n  postfx apply photos/ -o out/ -p contrast:1.2 -p bloom:sigma=16 -p cathode");
  std::map<std::string, Action> actions;
  std::vector<std::string> names;
  for (const Command& command : kCommands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
    subcommand.footer("");
    actions[command.name] = command.define(subcommand);
    names.emplace_back(command.name);
  }

  if (argc > 1 && std::string_view(argv[1]) == "complete") {
    print(completions(app, {argv + 2, argv + argc}));
    return kAllWell;
  }
  if (argc > 1 && argv[1][0] != '-' && !actions.contains(argv[1])) {
    complain("unknown command '" + std::string(argv[1]) + "'" + suggestion(argv[1], names));
    return kCouldNotRun;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return kAllWell;
  } catch (const CLI::ParseError& error) {
    complain(std::string(error.what()) + "; see --help");
    return kCouldNotRun;
  }
  if (app.get_subcommands().empty()) {
    print_error(app.help());
    return kCouldNotRun;
  }
  return actions.at(app.get_subcommands().front()->get_name())();
}

}  // namespace
}  // namespace postfx::cli

int main(int argc, char** argv) {
  int status = postfx::cli::kCouldNotRun;
  postfx::cli::grow_heaps_in_large_steps();
  try {
    postfx::handle_signals();
    status = postfx::cli::run(argc, argv);
  } catch (const std::exception& error) {
    postfx::cli::complain(error.what());
  }
  // The driver's own clean-up would wait for the shader.
  if (postfx::Renderer::any_got_stuck()) std::quick_exit(status);
  return status;
}
