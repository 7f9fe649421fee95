#pragma once

// Stand-ins for Shadertoy's own media, which exports name and do not hold. Each has the size, the
// channels and the character of the original, and none of its pixels.

#include <span>
#include <string_view>

#include "import/painted_table.h"

namespace postfx::shadertoy {

struct Stock {
  std::string_view name;
  std::string_view file;  ///< How the original's name starts.
  TextureShape shape;
  Size size;
  int channels;
  Texel (*paint)(int x, int y, int z);  ///< y counts from the top.

  [[nodiscard]] int layers() const {
    return shape == TextureShape::kCube ? 6 : shape == TextureShape::k3D ? size.width : 1;
  }
  /// Made on first need. `upright` puts the bottom row first.
  [[nodiscard]] std::shared_ptr<const Table> table(bool upright) const;
};

std::span<const Stock> all_stock();
const Stock& stock_named(std::string_view name);
/// Null unless there is one for the file at this path on the site.
const Stock* stock_at(std::string_view path);

/// A cube map of an equirectangular picture.
std::shared_ptr<const Table> cube_of_panorama(const Image& panorama);

}  // namespace postfx::shadertoy
