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

}  // namespace

void set_option(Recipe& recipe, std::string_view key, const std::string& text) {
  if (key == "size") {
    recipe.canvas = parse_size(text);
    if (!recipe.canvas) throw Error(fmt::format("it must be like 1920x1080, not '{}'", text));
  }
  if (key == "depth")
    recipe.depth = static_cast<Depth>(parse_choice(text, {kDepthNames.begin(), kDepthNames.end()}));
  if (key == "mix") recipe.planning.mix_linear = parse_choice(text, {"linear", "encoded"}) == 0;
  if (key == "background")
    std::ranges::copy(parse(text, Type::kColor, {0, 1}), recipe.planning.background.begin());
  if (key == "quality")
    recipe.quality = static_cast<int>(parse(text, Type::kInt, {1, 100}).front());
}

}  // namespace postfx
