#include "batch/recipe_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "graph/parameter.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

Value parse(const std::string& text, Type type, Parameter::Range range,
            std::vector<std::string> choices = {}) {
  Parameter parameter;
  parameter.name = "it";
  parameter.type = type;
  parameter.range = range;
  parameter.choices = std::move(choices);
  return parameter.parse(text);
}

int parse_choice(const std::string& text, std::vector<std::string> choices) {
  return static_cast<int>(parse(text, Type::kChoice, {}, std::move(choices)).front());
}

int parse_whole(const std::string& text, Parameter::Range range) {
  return static_cast<int>(parse(text, Type::kInt, range).front());
}

}  // namespace

void set_option(Recipe& recipe, std::string_view key, const std::string& text, const Path& folder) {
  recipe.settings[std::string(key)] = text;
  if (key == "size") {
    recipe.size = parse_size(text);
    if (!recipe.size) throw Error(fmt::format("it must be like 1920x1080, not '{}'", text));
  }
  if (key == "depth")
    recipe.depth = static_cast<Depth>(parse_choice(text, {kDepthNames.begin(), kDepthNames.end()}));
  if (key == "mix") recipe.mix_linear = parse_choice(text, {"linear", "encoded"}) == 0;
  if (key == "background")
    std::ranges::copy(parse(text, Type::kColor, {0, 1}), recipe.planning.background.begin());
  if (key == "quality") recipe.quality = parse_whole(text, {1, 100});
  if (key == "seed") recipe.seed = parse_whole(text, {0, 2147483647});

  Clock& clock = recipe.clock;
  if (key == "time") clock.start = parse(text, Type::kFloat, {-1e9, 1e9}).front();
  if (key == "frames") clock.frames = parse_whole(text, {1, 100'000'000});
  if (key == "fps") clock.fps = parse(text, Type::kFloat, {0.001, 10'000}).front();
  if (key == "warmup") clock.warmup = parse_whole(text, {0, 1'000'000});
  if (key == "audio")
    clock.sound = std::make_shared<const Loudness>(
        Loudness::read(*recipe.option_files.insert(folder / text).first));
}

}  // namespace postfx
