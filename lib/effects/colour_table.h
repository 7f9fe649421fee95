#pragma once

#include <memory>

#include "base/files.h"
#include "graph/draw.h"
#include "image/image.h"

namespace postfx {

/// A colour lookup table: a curve for each channel, a cube, or the one and then the other.
struct ColourTable {
  struct Part {
    int points = 0;           ///< Along each side; 0 if the table lacks this part.
    Value least = {0, 0, 0};  ///< With `most`, the colours of the first and last point.
    Value most = {1, 1, 1};
  };

  Part curves;
  Part cube;
  /// In reading order: those of the curves, then the cube's with red changing fastest.
  std::shared_ptr<const Image> entries;
};

/// From a `.cube` file or a Hald picture.
ColourTable read_colour_table(const Path& path);

}  // namespace postfx
