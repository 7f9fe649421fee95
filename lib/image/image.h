#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "base/buffer.h"
#include "image/description.h"

namespace postfx {

/// Pixels in memory: RGBA in the machine's byte order, top row first, with no gaps. One layout
/// serves every codec, and it is the one that drivers upload fastest.
class Image {
 public:
  Image() = default;
  /// The pixels start undefined.
  explicit Image(const Description& description)
      : description_(description), pixels_(description.bytes()) {}

  [[nodiscard]] Image copy() const { return cropped(Rect::of(size())); }

  /// `area` lies inside the image.
  [[nodiscard]] Image cropped(const Rect& area) const {
    Description description = description_;
    description.size = area.size();
    Image part(description);
    const std::size_t left = static_cast<std::size_t>(area.left) * bytes_per_pixel(depth());
    for (int y = 0; y < part.height(); ++y)
      std::copy_n(row(area.top + y) + left, part.row_bytes(), part.row(y));
    return part;
  }

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] Size size() const { return description_.size; }
  [[nodiscard]] int width() const { return description_.size.width; }
  [[nodiscard]] int height() const { return description_.size.height; }
  [[nodiscard]] Depth depth() const { return description_.depth; }
  /// Changes what is said of the pixels, where that leaves their bytes as they are.
  void relabel(const Description& description) { description_ = description; }
  void set_grey(bool grey) { description_.grey = grey; }
  void set_alpha(bool alpha) { description_.alpha = alpha; }

  [[nodiscard]] Bytes bytes() const { return pixels_.bytes(); }
  [[nodiscard]] std::size_t row_bytes() const {
    return static_cast<std::size_t>(width()) * bytes_per_pixel(depth());
  }

  template <class Sample = std::uint8_t>
  [[nodiscard]] Sample* row(int y) {
    return reinterpret_cast<Sample*>(pixels_.data() + static_cast<std::size_t>(y) * row_bytes());
  }
  template <class Sample = std::uint8_t>
  [[nodiscard]] const Sample* row(int y) const {
    return reinterpret_cast<const Sample*>(pixels_.data() +
                                           static_cast<std::size_t>(y) * row_bytes());
  }

 private:
  Description description_;
  Buffer pixels_;
};

/// The sample that stands for 1: white, or opaque.
template <class Sample>
constexpr Sample kFullScale =
    std::is_floating_point_v<Sample> ? Sample{1} : std::numeric_limits<Sample>::max();

/// Calls `visitor` with a zero of the type that holds samples of this depth.
template <class Visitor>
decltype(auto) with_sample_type(Depth depth, Visitor&& visitor) {
  if (depth == Depth::kUint8) return visitor(std::uint8_t{});
  if (depth == Depth::kUint16) return visitor(std::uint16_t{});
  return visitor(float{});
}

}  // namespace postfx
