#include <fmt/format.h>
#include <unistd.h>

#include <memory>

#include "batch/batch.h"
#include "commands.h"
#include "console.h"
#include "image/io.h"
#include "options.h"
#include "reporter.h"
#include "watch.h"

namespace postfx::cli {
namespace {

struct ApplyOptions {
  std::vector<std::string> inputs;
  std::string files_from;
  bool nul_separated = false;
  OutputRequest output;
  std::string name;
  RecipeOptions recipe;
  std::string shard = "0/1";
  DeviceOptions device;
  int jobs = 0;
  bool dry_run = false;
  bool resume = false;
  bool profile = false;
  bool watch = false;
  bool json = false;
};

std::vector<Path> input_paths(const ApplyOptions& options) {
  std::vector<Path> paths(options.inputs.begin(), options.inputs.end());
  if (!options.files_from.empty()) {
    const Path list = options.files_from == "-" ? "/dev/stdin" : options.files_from;
    for (Path& path : read_path_list(list, options.nul_separated)) {
      paths.push_back(path == "-" ? "./-" : std::move(path));
    }
  } else if (paths.empty() && !options.recipe.settings.contains("size")) {
    throw Error("name the inputs: files, folders, or - for standard input; or give a --size");
  }
  return paths;
}

OutputRequest output_request(const ApplyOptions& options, const Recipe& recipe) {
  OutputRequest request = options.output;
  if (request.path.empty() && !request.in_place) {
    throw Error("say where the results go: -o FILE, -o FOLDER/, -o - or --in-place");
  }
  if (request.path == "-" && isatty(STDOUT_FILENO) != 0 && !options.dry_run) {
    throw Error("-o - would write a picture to the terminal; pipe it or redirect it");
  }
  request.folder = !options.files_from.empty();
  request.depth = recipe.depth;
  if (!options.name.empty()) request.name.emplace(options.name);
  return request;
}

std::string describe(const Profile& profile) {
  std::string text = "      ms  summed over all threads\n";
  for (const auto& [name, time] : profile.parts())
    text += fmt::format("{:8.1f}  {}\n", 1000 * time.count(), name);
  return text;
}

Status apply_once(const ApplyOptions& options, Renderer& renderer, Profile* profile) {
  const Recipe recipe = options.recipe.parse();
  const OutputRequest output = output_request(options, recipe);
  JobQueue queue(input_paths(options), output, Shard::parse(options.shard), recipe);
  Reporter reporter({options.json, options.dry_run, options.resume}, queue);
  const Listener listener = [&](const Outcome& outcome) { reporter.report(outcome); };
  if (options.dry_run) {
    rehearse_batch(queue, recipe, listener);
  } else {
    run_batch(queue, recipe, renderer, {options.jobs, options.resume, profile}, listener);
  }
  return reporter.finish();
}

Status apply(const ApplyOptions& options) {
  Profile times;
  Profile* profile = options.profile ? &times : nullptr;
  Renderer renderer(options.device.parse(profile));
  if (!options.recipe.passes.empty() && !options.dry_run) renderer.start();
  if (options.watch) {
    if (std::ranges::count(options.inputs, "-") > 0 || options.files_from == "-")
      throw Error("--watch cannot read standard input again");
    watch(
        [&] { return apply_once(options, renderer, profile) == kAllWell || !renderer.is_stuck(); });
    return kSomeFailed;
  }
  const Status status = apply_once(options, renderer, profile);
  if (options.profile) print_error(describe(times));
  return status;
}

}  // namespace

Action define_apply(CLI::App& command) {
  const auto options = std::make_shared<ApplyOptions>();
  add_paths(command, "inputs", options->inputs,
            "Files, folders (with all below them), or - for a picture or a stream");
  auto* output = command
                     .add_option("-o,--output", options->output.path,
                                 "A file, a folder, or - for standard output")
                     ->type_name("PATH");
  options->recipe.add_to(command);
  auto* format =
      command
          .add_option("--format", options->output.format, "Of the output; by default the input's")
          ->type_name("NAME");
  add_setting(command, options->recipe.settings, "quality", "N",
              "Of lossy formats, from 1 to 100 [90]");
  command.add_flag("--strip", options->recipe.strip, "Remove all metadata but the colour profile");
  auto* name =
      command
          .add_option("--name", options->name, "Of files in a folder, such as '{stem}_crt.{ext}'")
          ->type_name("PATTERN");
  command.add_flag("--in-place", options->output.in_place, "Replace each input with its result")
      ->excludes(output, format, name);
  auto* list = command
                   .add_option("--files-from", options->files_from,
                               "A list of inputs, one to a line; - reads it from a pipe")
                   ->type_name("FILE");
  command.add_flag("-0,--null", options->nul_separated, "NUL separates the names in that list")
      ->needs(list);
  add_shard_option(command, options->shard);
  command.add_flag("--dry-run", options->dry_run,
                   "Show where each input would go, and write nothing");
  command.add_flag("--resume", options->resume,
                   "Redo only outputs that are missing, or whose input or passes changed");
  command
      .add_flag("--watch", options->watch,
                "Run again whenever a shader, a pipeline file or an input changes")
      ->excludes("--in-place", "--resume");
  command.add_flag("--profile", options->profile, "Print the time that each part of the work took");
  command.add_flag("--json", options->json, "Print a line of JSON for each input");
  add_jobs_option(command, options->jobs);
  options->device.add_to(command);
  add_limit_options(command, options->recipe.limits);
  command.footer(
      "Examples:\n"
      "  postfx apply photos/ -o out/ -p contrast:1.2 -p bloom:sigma=16 -p cathode\n"
      "  postfx apply in.png -o out.jpg -p my.glsl:amount=2\n"
      "  ffmpeg -i in.mp4 -f image2pipe -c:v ppm - | postfx apply - -o - -p cathode | ffplay -");
  return [options] { return apply(*options); };
}

}  // namespace postfx::cli
