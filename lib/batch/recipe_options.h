#pragma once

#include <array>
#include <string>

#include "batch/recipe.h"

namespace postfx {

/// The options of a recipe that have a value. The command line and suites spell them alike.
inline constexpr std::array kRecipeKeys = {"size",    "depth", "mix",    "background",
                                           "quality", "time",  "frames", "fps",
                                           "warmup",  "seed",  "audio"};

/// Sets one of them from text as it is typed. Throws a message that says what the value must be.
void set_option(Recipe& recipe, std::string_view key, const std::string& text,
                const Path& folder = {});

}  // namespace postfx
