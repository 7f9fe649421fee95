#pragma once

#include <cstdint>

#include "compare/samples.h"

namespace postfx {

/// How two pictures differ, sample by sample. Errors are in levels of 255.
struct PixelDifferences {
  std::int64_t compared = 0;   ///< Pixels that are not ignored.
  std::int64_t differing = 0;  ///< Those past the tolerance in some channel.
  std::int64_t differing_alpha = 0;
  std::int64_t not_finite = 0;  ///< Those where a NaN or infinity has no equal on the other side.
  double squared_error = 0;
  double max_error = 0;
  Point worst;  ///< The first pixel with that error.
  Rect area;    ///< Holds all the differing pixels.

  void add(const PixelDifferences& other);
};

/// For images of one size. Skips the pixels that `marks` has as ignored, and marks the rest.
PixelDifferences compare_pixels(const Image& expected, const Image& actual, double tolerance,
                                Marks& marks, int threads);

}  // namespace postfx
