#pragma once

// What metrics that look through a window around each pixel have in common. They work on one tile
// at a time, so their memory does not grow with the picture.

#include <array>
#include <functional>
#include <vector>

#include "compare/samples.h"

namespace postfx {

using Weights = std::vector<float>;

/// exp(-i^2 / (2 sigma^2)) for i from -radius to radius, scaled to add up to 1.
Weights gaussian_window(double sigma, int radius);

/// One channel of a tile.
struct Plane {
  Size size;
  std::vector<float> values;

  Plane() = default;
  explicit Plane(Size extent) : size(extent), values(static_cast<std::size_t>(extent.area())) {}

  /// Only where the whole window fits, so the result is smaller by each kernel's length less one.
  [[nodiscard]] Plane filtered(const Weights& across, const Weights& down) const;
};

/// Encoded red, green and blue from 0 to 1.
using Planes = std::array<Plane, 3>;

/// The score of each pixel of a tile, given both images' pixels in and around it.
using TileScores = std::function<Plane(const Planes& expected, const Planes& actual)>;

/// The mean score of the pixels in `counted` that are not ignored. Windows reach `radius` pixels;
/// past the border they see the edge pixel, and at an ignored pixel they see no difference.
/// Tiles with no difference in reach score `if_equal`, without the work.
double mean_score(const Image& expected, const Image& actual, const Marks& marks,
                  const Rect& counted, int radius, double if_equal, int threads,
                  const TileScores& scores);

}  // namespace postfx
