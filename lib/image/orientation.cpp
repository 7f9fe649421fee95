#include "image/orientation.h"

#include <algorithm>
#include <array>
#include <utility>

namespace postfx {
namespace {

/// Reads `stored` from `first`, moving `across` pixels for each column and `down` for each row.
template <class Pixel>
void gather(const Pixel* first, std::ptrdiff_t across, std::ptrdiff_t down, Image& out) {
  constexpr int kBlock = 32;  // a transpose in blocks stays in cache
  for (int top = 0; top < out.height(); top += kBlock) {
    for (int left = 0; left < out.width(); left += kBlock) {
      const int right = std::min(left + kBlock, out.width());
      for (int y = top; y < std::min(top + kBlock, out.height()); ++y) {
        auto* row = out.row<Pixel>(y);
        for (int x = left; x < right; ++x) row[x] = first[x * across + y * down];
      }
    }
  }
}

}  // namespace

Image upright(Image stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::ptrdiff_t column = from_right ? -1 : 1;
  const std::ptrdiff_t row = from_bottom ? -stored.width() : stored.width();

  Description description = stored.description();
  if (transposed) std::swap(description.size.width, description.size.height);
  Image turned(description);
  with_sample_type(stored.depth(), [&]<class Sample>(Sample) {
    const auto* first = stored.row<std::array<Sample, 4>>(from_bottom ? stored.height() - 1 : 0) +
                        (from_right ? stored.width() - 1 : 0);
    gather(first, transposed ? row : column, transposed ? column : row, turned);
  });
  return turned;
}

}  // namespace postfx
