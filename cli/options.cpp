#include "options.h"

#include "base/threads.h"
#include "batch/recipe_options.h"
#include "pipeline/pipeline.h"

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

void add_setting(CLI::App& command, Settings& settings, const std::string& key,
                 const std::string& type, const std::string& help) {
  command.add_option("--" + key, CLI::callback_t(), help)
      ->type_name(type)
      ->take_all()
      ->each([&settings, key](const std::string& text) { settings.emplace(key, text); });
}

void apply_settings(const Settings& settings,
                    const std::function<void(const std::string&, const std::string&)>& set) {
  for (const auto& [key, text] : settings) {
    try {
      set(key, text);
    } catch (const Error& error) {
      throw Error("--" + key + ": " + error.what());
    }
  }
}

void RecipeOptions::add_to(CLI::App& command) {
  command
      .add_option("-p,--pass", passes,
                  "An effect or a shader file, applied in the order given; see 'postfx list'")
      ->option_text("NAME[:VALUE][:KEY=VALUE]...")
      ->allow_extra_args(false);
  add_setting(command, settings, "size", "WxH",
              "The canvas, when there is no input; or a foreign shader's viewport");
  add_setting(command, settings, "depth", "8|16|half|float",
              "Of the output; by default the input's");
  add_setting(command, settings, "mix", "linear|encoded",
              "How blurs mix pixels: as light (the default), or as stored");
  add_setting(command, settings, "background", "COLOR",
              "What shows through in a format with no alpha [white]");
  add_setting(command, settings, "time", "SECONDS", "Of the first frame [0]");
  add_setting(command, settings, "frames", "N", "To make of each input [as many as it has]");
  add_setting(command, settings, "fps", "N", "Frames a second [30, or an animation's own timing]");
  add_setting(command, settings, "warmup", "N",
              "Frames to render and drop first, for feedback [0]");
  add_setting(command, settings, "seed", "N", "Of all noise [0]");
  add_setting(command, settings, "audio", "FILE", "A sound, whose level is 'audio' in expressions");
  command.add_option("--max-passes", most_passes, "Refuse a pipeline with more [1000]")
      ->type_name("N");
  command.add_flag("--no-fuse", no_fuse, "Run every step as a kernel of its own");
}

Recipe RecipeOptions::parse() const {
  Recipe recipe;
  recipe.pipeline = Pipeline(passes, {}, most_passes);
  recipe.planning.fuse = !no_fuse;
  recipe.strip = strip;
  recipe.limits = limits;
  apply_settings(settings, [&](const std::string& key, const std::string& text) {
    set_option(recipe, key, text);
  });
  return recipe;
}

void add_shard_option(CLI::App& command, std::string& shard) {
  command.add_option("--shard", shard, "Do only part I of N, counting from 0")->type_name("I/N");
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

void DeviceOptions::add_to(CLI::App& command) {
  command.add_option("--device", device, "Where to render; auto prefers a GPU, and gpu insists")
      ->type_name("auto|gpu|software|N");
  command.add_option("--timeout", timeout, "Stop a shader that runs longer; 0 never does [60]")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 1e9).description(""));
}

RenderOptions DeviceOptions::parse(Profile* profile) const {
  return {gl::DeviceChoice::parse(device), timeout, profile};
}

void add_jobs_option(CLI::App& command, int& jobs) {
  // The extra one keeps the cores busy while another waits for the renderer.
  jobs = available_cores() + 1;
  command.add_option("-j,--jobs", jobs, "Pictures in flight at once [cores + 1]")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

}  // namespace postfx::cli
