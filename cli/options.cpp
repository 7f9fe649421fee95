#include "options.h"

#include <CLI/CLI.hpp>

#include "base/threads.h"

namespace postfx::cli {

void add_paths(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
               const std::string& help) {
  // Wherever an option takes "extra" arguments, CLI11 reads the name "[a,b]" as a list of two. So
  // this one expects more arguments than there can be, and takes what it gets.
  command.add_option(name, paths, help)
      ->expected(1 << 24)
      ->allow_extra_args(false)
      ->take_all()
      ->option_text("...");
}

void add_pass_options(CLI::App& command, RecipeText& recipe) {
  command
      .add_option("-p,--pass", recipe.passes,
                  "An effect or a shader file, applied in the order given; see 'postfx list'")
      ->type_name("NAME[:VALUE][:KEY=VALUE]")
      ->allow_extra_args(false);
  command.add_option("--size", recipe.size, "The canvas, when there is no input")->type_name("WxH");
  command.add_option("--depth", recipe.depth, "Of the output; by default the input's")
      ->type_name("8|16|half|float");
  command
      .add_option("--mix", recipe.mix, "How blurs mix pixels: as light (the default), or as stored")
      ->type_name("linear|encoded");
  command
      .add_option("--background", recipe.background,
                  "What shows through in a format with no alpha [white]")
      ->type_name("COLOR");
  command.add_flag("--no-fuse", recipe.no_fuse, "Run every step as a kernel of its own");
}

void add_limit_options(CLI::App& command, Limits& limits) {
  command
      .add_option("--max-pixels", limits.pixels,
                  "Refuse a file with more, over all its frames [1000000000]")
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 48).description(""));
  command.add_option("--max-frames", limits.frames, "Refuse a file with more [10000]")
      ->type_name("N")
      ->check(CLI::Range(1, 1 << 30).description(""));
}

void add_device_option(CLI::App& command, std::string& device) {
  device = "auto";
  command.add_option("--device", device, "Where to render; auto prefers a GPU, and gpu insists")
      ->type_name("auto|gpu|software|N");
}

void add_jobs_option(CLI::App& command, int& jobs) {
  // The extra one keeps the cores busy while another waits for the renderer.
  jobs = available_cores() + 1;
  command.add_option("-j,--jobs", jobs, "Pictures in flight at once [cores + 1]")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

}  // namespace postfx::cli
