#include <memory>

#include "commands.h"
#include "console.h"
#include "image/io.h"
#include "options.h"

namespace postfx::cli {
namespace {

struct PlanOptions {
  std::string input;
  std::string format;
  RecipeOptions recipe;
  bool glsl = false;
};

Status plan(const PlanOptions& options) {
  const Recipe recipe = options.recipe.parse();
  Description source{.size = recipe.size.value_or(Size{1920, 1080})};
  const Format* format = find_format("tiff");  // holds anything
  if (!options.input.empty()) {
    source = read_picture(options.input).image().description();
    const Format& own = format_of(read_file(options.input, kSignatureBytes).bytes(), options.input);
    format = own.writable() ? &own : find_format("png");
  }
  if (!options.format.empty()) format = &writable_format(options.format);
  const Description target = stored_form(source, *format, recipe.depth);
  print(describe(
      make_plan(recipe.pipeline.graph(recipe.conditions(source, {.time = recipe.clock.start})),
                target, recipe.planning),
      options.glsl));
  return kAllWell;
}

}  // namespace

Action define_plan(CLI::App& command) {
  const auto options = std::make_shared<PlanOptions>();
  command
      .add_option("input", options->input,
                  "The picture to plan for; by default 1920x1080, 8-bit RGB")
      ->type_name("");
  options->recipe.add_to(command);
  command.add_option("--format", options->format, "Of the output; by default the input's")
      ->type_name("NAME");
  command.add_flag("--glsl", options->glsl, "Print each kernel's shader too");
  return [options] { return plan(*options); };
}

}  // namespace postfx::cli
