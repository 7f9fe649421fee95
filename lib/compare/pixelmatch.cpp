#include <algorithm>
#include <array>
#include <cmath>

#include "base/threads.h"
#include "compare/metrics.h"

namespace postfx {
namespace {

using Pixel = std::array<std::uint8_t, 4>;
using Delta = std::array<double, 3>;

const Pixel& pixel_at(const Image& image, Point at) { return image.row<Pixel>(at.y)[at.x]; }

/// The difference in colour, over a background that varies with the pixel's place in the image.
Delta colour_delta(const Pixel& first, const Pixel& second, Point at, int width) {
  const bool opaque = first[3] == 255 && second[3] == 255;
  if (opaque)
    return {1.0 * first[0] - second[0], 1.0 * first[1] - second[1], 1.0 * first[2] - second[2]};
  const double offset = 4 * (static_cast<double>(at.y) * width + at.x);
  const auto stripe = [&](double period) {
    return 48 + 159 * std::fmod(std::floor(offset / period), 2);
  };
  const Delta background = {48, stripe(1.618033988749895), stripe(2.618033988749895)};
  Delta delta{};
  for (std::size_t c = 0; c < 3; ++c) {
    delta[c] =
        (first[c] * first[3] - second[c] * second[3] - background[c] * (first[3] - second[3])) /
        255;
  }
  return delta;
}

double luma_of(const Delta& d) { return d[0] * 0.29889531 + d[1] * 0.58662247 + d[2] * 0.11448223; }

/// Squared, in YIQ.
double distance_of(const Delta& d) {
  const double y = luma_of(d);
  const double i = d[0] * 0.59597799 - d[1] * 0.27417610 - d[2] * 0.32180189;
  const double q = d[0] * 0.21147017 - d[1] * 0.52261711 + d[2] * 0.31114694;
  return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}

/// Visits the neighbours column by column, which settles ties. Returns how many `is_equal` accepts,
/// plus one on the border.
template <class Test>
int count_equal_neighbours(Size size, Point at, Test is_equal) {
  int count = at.x == 0 || at.y == 0 || at.x == size.width - 1 || at.y == size.height - 1 ? 1 : 0;
  for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, size.width - 1); ++x) {
    for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, size.height - 1); ++y) {
      if (Point{x, y} != at && is_equal(Point{x, y})) ++count;
    }
  }
  return count;
}

bool is_flat(const Image& image, Point at) {
  const auto same = [&](Point other) { return pixel_at(image, other) == pixel_at(image, at); };
  return count_equal_neighbours(image.size(), at, same) >= 3;
}

/// A pixel on a slope in `image`, whose darkest or brightest neighbour lies in a flat area of both.
bool is_antialiased(const Image& image, const Image& other, Point at) {
  std::pair<double, Point> lowest;
  std::pair<double, Point> highest;
  const int equal = count_equal_neighbours(image.size(), at, [&](Point neighbour) {
    const double step =
        luma_of(colour_delta(pixel_at(image, at), pixel_at(image, neighbour), at, image.width()));
    if (step < lowest.first) lowest = {step, neighbour};
    if (step > highest.first) highest = {step, neighbour};
    return step == 0;
  });
  const auto flat_in_both = [&](Point where) {
    return is_flat(image, where) && is_flat(other, where);
  };
  return equal < 3 && lowest.first < 0 && highest.first > 0 &&
         (flat_in_both(lowest.second) || flat_in_both(highest.second));
}

}  // namespace

PixelmatchCounts pixelmatch(const Image& expected, const Image& actual, double threshold,
                            Marks& marks, int threads) {
  constexpr double kLargestDistance = 35215;
  const auto bands = map_bands(expected.height(), threads, [&](int top, int bottom) {
    PixelmatchCounts counts;
    for (int y = top; y < bottom; ++y) {
      if (marks.find_row(y) == nullptr) continue;
      Marks::Mark* row = marks.row(y);
      for (Point at{0, y}; at.x < expected.width(); ++at.x) {
        if (row[at.x] == Marks::kSame || row[at.x] == Marks::kIgnored) continue;
        const Pixel& first = pixel_at(expected, at);
        const Pixel& second = pixel_at(actual, at);
        if (first[3] == second[3])
          row[at.x] = Marks::kTolerated;  // else the tolerance has judged it
        if (distance_of(colour_delta(first, second, at, expected.width())) <=
            kLargestDistance * threshold * threshold)
          continue;
        if (is_antialiased(expected, actual, at) || is_antialiased(actual, expected, at)) {
          ++counts.antialiased;
        } else {
          ++counts.mismatched;
          row[at.x] = Marks::kFailed;
        }
      }
    }
    return counts;
  });
  PixelmatchCounts total;
  for (const PixelmatchCounts& band : bands) {
    total.mismatched += band.mismatched;
    total.antialiased += band.antialiased;
  }
  return total;
}

}  // namespace postfx
