#pragma once

#include <cstdint>
#include <vector>

#include "image/image.h"

namespace postfx {

/// Row `y` as RGBA in levels of 255, which holds every depth exactly. With `shown`, linear or
/// premultiplied pixels are first made encoded and straight, as a screen would have them.
void read_levels(const Image& image, int y, bool shown, std::vector<double>& levels);

/// Encoded, straight and rounded to 8 bits.
Image shown_in_bytes(const Image& image);

/// What a comparison found at each pixel.
class Marks {
 public:
  enum Mark : std::uint8_t { kSame, kIgnored, kTolerated, kFailed };

  explicit Marks(Size size) : size_(size), rows_(static_cast<std::size_t>(size.height)) {}

  [[nodiscard]] Size size() const { return size_; }
  /// Null if the whole row is kSame. Most are, and those take no memory.
  [[nodiscard]] const Mark* find_row(int y) const {
    const std::vector<Mark>& row = rows_[static_cast<std::size_t>(y)];
    return row.empty() ? nullptr : row.data();
  }
  /// Threads may work on different rows at once.
  Mark* row(int y) {
    std::vector<Mark>& row = rows_[static_cast<std::size_t>(y)];
    row.resize(static_cast<std::size_t>(size_.width));
    return row.data();
  }
  [[nodiscard]] Mark at(int x, int y) const {
    return find_row(y) != nullptr ? find_row(y)[x] : kSame;
  }

 private:
  Size size_;
  std::vector<std::vector<Mark>> rows_;
};

}  // namespace postfx
