#include <fmt/format.h>

#include "base/error.h"
#include "image/codec.h"

namespace postfx {

void ImageAllocator::check(std::int64_t width, std::int64_t height) const {
  // Keeps coordinates, with their margins and scale factors, well inside an int.
  constexpr std::int64_t kLongestSide = 1 << 24;
  if (width <= 0 || height <= 0) {
    throw Error(fmt::format("its size, {}x{}, holds no pixels", width, height));
  }
  if (width > kLongestSide || height > kLongestSide) {
    throw Error(
        fmt::format("{}x{} is over the limit of {} pixels a side", width, height, kLongestSide));
  }
  if (width * height > limits_.pixels - pixels_) {
    throw Error(fmt::format("{}{}x{} is over the limit of {} pixels; --max-pixels raises it",
                            frames_ > 0 ? fmt::format("a file of {} frames of ", frames_ + 1) : "",
                            width, height, limits_.pixels));
  }
  if (frames_ >= limits_.frames) {
    throw Error(
        fmt::format("it has more than {} frames; --max-frames raises that limit", limits_.frames));
  }
}

void ImageAllocator::count(Size size) {
  check(size.width, size.height);
  pixels_ += size.area();
  ++frames_;
}

Image ImageAllocator::allocate(const Description& description) {
  count(description.size);
  if (admit_) admit_(description.bytes());
  return Image(description);
}

}  // namespace postfx
