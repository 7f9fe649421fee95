#include "batch/recipe_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "graph/parameter.h"
#include "pipeline/pipeline.h"

namespace postfx {
namespace {

std::size_t parse_choice(const std::string& name, const std::string& text,
                         std::vector<std::string> choices) {
  Parameter parameter;
  parameter.name = name;
  parameter.type = Parameter::Type::kChoice;
  parameter.choices = std::move(choices);
  return static_cast<std::size_t>(parameter.parse(text).front());
}

Value parse_colour(const std::string& name, const std::string& text) {
  Parameter parameter;
  parameter.name = name;
  parameter.type = Parameter::Type::kColor;
  parameter.range = {0, 1};
  return parameter.parse(text);
}

}  // namespace

Recipe parse_recipe(const RecipeText& text) {
  Recipe recipe;
  recipe.graph = build_pipeline(text.passes);
  recipe.planning.fuse = !text.no_fuse;
  if (!text.mix.empty())
    recipe.planning.mix_linear = parse_choice("mix", text.mix, {"linear", "encoded"}) == 0;
  if (!text.background.empty()) {
    std::ranges::copy(parse_colour("background", text.background),
                      recipe.planning.background.begin());
  }
  if (!text.depth.empty()) {
    recipe.depth = static_cast<Depth>(
        parse_choice("depth", text.depth, {kDepthNames.begin(), kDepthNames.end()}));
  }
  if (!text.size.empty()) {
    recipe.canvas = parse_size(text.size);
    if (!recipe.canvas)
      throw Error(fmt::format("size must be like 1920x1080, not '{}'", text.size));
  }
  if (text.quality && (*text.quality < 1 || *text.quality > 100)) {
    throw Error(fmt::format("quality must be from 1 to 100, not {}", *text.quality));
  }
  recipe.quality = text.quality;
  recipe.strip = text.strip;
  recipe.limits = text.limits;
  return recipe;
}

}  // namespace postfx
