#include "batch/recipe.h"

#include <algorithm>

namespace postfx {

std::set<Path> Recipe::files() const {
  std::set<Path> all = pipeline.files();
  all.insert(option_files.begin(), option_files.end());
  return all;
}

Picture blank_picture(const Recipe& recipe) {
  if (!recipe.size) throw Error("there is no input, and no size to make one with");
  Image image = ImageAllocator(recipe.limits).allocate({.size = *recipe.size});
  using Pixel = std::array<std::uint8_t, 4>;
  std::fill_n(image.row<Pixel>(0), image.size().area(), Pixel{0, 0, 0, 255});
  return Picture(std::move(image));
}

}  // namespace postfx
