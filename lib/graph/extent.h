#pragma once

#include "graph/operations.h"

namespace postfx {

/// Where a pass's result lies.
struct Extent {
  /// The pixels that exist. A reduced picture's margin makes it start below zero.
  Rect bounds;
  /// The picture's size in these pixels, before rounding.
  double width = 0;
  double height = 0;
  Anchor anchor = Anchor::kTopLeft;
  /// For a pass that makes or spreads cells: the rows by which the top cell overhangs the picture.
  int overhang = 0;
};

/// Given that of its first input, if it has any.
Extent extent_of(const Operation& operation, const Extent& input);

/// A resampling in the input's pixels: new pixel i has its centre at start + (i + 0.5) step.
struct Sweep {
  double start = 0;
  double step = 1;
  double unit = 1;  ///< Of the weight function's distances.
  double radius = 0;
};

Sweep sweep_of(const ResampleOp& resample, const Extent& input);

}  // namespace postfx
