#include "image/png/filters.h"

#include <cstring>

#include "base/simd.h"

namespace postfx::png {
namespace {

// Restoring a row is serial from pixel to pixel, so the lanes hold the bytes of one pixel.
using PixelBytes = std::uint8_t __attribute__((vector_size(16)));
using Pixel = std::int16_t __attribute__((vector_size(16)));

Pixel load(const std::uint8_t* bytes) {
  PixelBytes narrow;
  std::memcpy(&narrow, bytes, sizeof narrow);
  return reinterpret_cast<Pixel>(__builtin_shufflevector(narrow, PixelBytes{}, 0, 16, 1, 17, 2, 18,
                                                         3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

void store(std::uint8_t* bytes, Pixel pixel) {
  const auto wide = reinterpret_cast<PixelBytes>(pixel);
  const auto narrow = __builtin_shufflevector(wide, wide, 0, 2, 4, 6, 8, 10, 12, 14);
  std::memcpy(bytes, &narrow, sizeof narrow);
}

/// Whichever of the three is nearest to left + above - corner. For numbers and for lanes.
template <class T>
T paeth(T left, T above, T corner) {
  const T low = left < above ? left : above;
  const T high = left < above ? above : left;
  // The corner wins in the middle third between the others; on either side, the further one does.
  const auto place = static_cast<T>(3 * corner - above - left);
  const T unless_high = high <= place ? low : corner;
  return place <= low ? high : unless_high;
}

template <class Predictor>
void restore(const std::uint8_t* filtered, const std::uint8_t* above, std::uint8_t* row,
             std::size_t bytes, std::size_t step, Predictor predict) {
  Pixel left{};
  Pixel corner{};
  for (std::size_t i = 0; i < bytes; i += step) {
    const Pixel up = load(above + i);
    // Adding as bytes wraps at 256 and leaves the high halves zero.
    left = reinterpret_cast<Pixel>(reinterpret_cast<PixelBytes>(load(filtered + i)) +
                                   reinterpret_cast<PixelBytes>(predict(left, up, corner)));
    corner = up;
    store(row + i, left);
  }
}

}  // namespace

POSTFX_VECTORISED void unfilter(Filter filter, const std::uint8_t* __restrict filtered,
                                const std::uint8_t* __restrict above, std::uint8_t* __restrict row,
                                std::size_t bytes, std::size_t step) {
  switch (filter) {
    case Filter::kNone:
      std::memcpy(row, filtered, bytes);
      break;
    case Filter::kUp:
      for (std::size_t i = 0; i < bytes; ++i)
        row[i] = static_cast<std::uint8_t>(filtered[i] + above[i]);
      break;
    case Filter::kSub:
      restore(filtered, above, row, bytes, step, [](Pixel left, Pixel, Pixel) { return left; });
      break;
    case Filter::kAverage:
      restore(filtered, above, row, bytes, step,
              [](Pixel left, Pixel up, Pixel) { return (left + up) >> 1; });
      break;
    case Filter::kPaeth:
      restore(filtered, above, row, bytes, step,
              [](Pixel left, Pixel up, Pixel corner) { return paeth(left, up, corner); });
      break;
  }
}

POSTFX_VECTORISED void filter_paeth(const std::uint8_t* __restrict row,
                                    const std::uint8_t* __restrict above,
                                    std::uint8_t* __restrict filtered, std::size_t bytes,
                                    std::size_t step) {
  for (std::size_t i = 0; i < step; ++i) filtered[i] = static_cast<std::uint8_t>(row[i] - above[i]);
  for (std::size_t i = step; i < bytes; ++i) {
    filtered[i] = static_cast<std::uint8_t>(
        row[i] - paeth<std::int16_t>(row[i - step], above[i], above[i - step]));
  }
}

}  // namespace postfx::png
