#include "image/canvas.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace postfx {
namespace {

template <class Sample>
void lay_over(const Sample* top, Sample* below) {
  if (top[3] == 0) return;
  const double weight = top[3];
  const double rest = below[3] * (1 - weight / kFullScale<Sample>);
  for (int c = 0; c < 3; ++c) {
    below[c] =
        static_cast<Sample>(std::lround((top[c] * weight + below[c] * rest) / (weight + rest)));
  }
  below[3] = static_cast<Sample>(std::lround(weight + rest));
}

void copy_pixels(const Image& from, Image& to) { std::ranges::copy(from.bytes(), to.row(0)); }

}  // namespace

Canvas::Canvas(const Description& description) : image_(description) {
  std::memset(image_.row(0), 0, image_.bytes().size());
}

void Canvas::draw(const Image& patch, Point at, bool blend, Disposal disposal, Image& frame) {
  const std::ptrdiff_t width = std::min(patch.width(), image_.width() - at.x);
  const int height = width > 0 ? std::min(patch.height(), image_.height() - at.y) : 0;
  copy_pixels(image_, frame);
  with_sample_type(frame.depth(), [&]<class Sample>(Sample) {
    for (int y = 0; y < height; ++y) {
      const auto* from = patch.row<Sample>(y);
      Sample* shown = frame.row<Sample>(at.y + y) + 4 * std::ptrdiff_t{at.x};
      Sample* kept = image_.row<Sample>(at.y + y) + 4 * std::ptrdiff_t{at.x};
      if (blend) {
        for (std::ptrdiff_t x = 0; x < width; ++x) lay_over(from + 4 * x, shown + 4 * x);
      } else {
        std::copy_n(from, 4 * width, shown);
      }
      if (disposal == Disposal::kKeep) std::copy_n(shown, 4 * width, kept);
      if (disposal == Disposal::kClear) std::fill_n(kept, 4 * width, Sample{0});
    }
  });
}

}  // namespace postfx
