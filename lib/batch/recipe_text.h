#pragma once

#include <optional>
#include <string>
#include <vector>

#include "batch/recipe.h"

namespace postfx {

/// A recipe as a user writes it. An empty string asks for the default.
struct RecipeText {
  std::vector<std::string> passes;
  std::string size;
  std::string depth;
  std::string mix;
  std::string background;
  std::optional<int> quality;
  bool no_fuse = false;
  bool strip = false;
  Limits limits;
};

/// Refuses any wrong name or value.
Recipe parse_recipe(const RecipeText& text);

}  // namespace postfx
