#pragma once

#include <memory>

#include "base/files.h"
#include "graph/draw.h"
#include "image/image.h"

namespace postfx {

/// A colour lookup table.
struct ColourTable {
  int dimensions = 3;       ///< 1 for a curve on each channel.
  int points = 0;           ///< Along each.
  Value least = {0, 0, 0};  ///< With `most`, the colours of the first and last point.
  Value most = {1, 1, 1};
  /// In reading order, with red changing fastest.
  std::shared_ptr<const Image> entries;
};

/// From a `.cube` file or a Hald picture.
ColourTable read_colour_table(const Path& path);

}  // namespace postfx
