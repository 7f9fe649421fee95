#include "compare/samples.h"

#include <algorithm>
#include <cmath>

namespace postfx {
namespace {

void show(Encoding encoding, double* rgba) {
  const double alpha = encoding.premultiplied && rgba[3] > 0 ? rgba[3] / 255 : 1;
  for (int c = 0; c < 3; ++c) {
    const double value = rgba[c] / alpha;
    rgba[c] = !encoding.linear           ? value
              : value <= 255 * 0.0031308 ? 12.92 * value
                                         : 255 * (1.055 * std::pow(value / 255, 1 / 2.4) - 0.055);
  }
}

}  // namespace

void read_levels(const Image& image, int y, bool shown, std::vector<double>& levels) {
  levels.resize(4 * static_cast<std::size_t>(image.width()));
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    std::transform(image.row<Sample>(y), image.row<Sample>(y) + levels.size(), levels.begin(),
                   [](Sample sample) { return sample * 255.0 / kFullScale<Sample>; });
  });
  const Encoding encoding = image.description().encoding;
  if (!shown || encoding == Encoding{}) return;
  for (std::size_t i = 0; i < levels.size(); i += 4) show(encoding, &levels[i]);
}

Image shown_in_bytes(const Image& image) {
  if (image.depth() == Depth::kUint8 && image.description().encoding == Encoding{})
    return image.copy();
  Image shown(
      {.size = image.size(), .grey = image.description().grey, .alpha = image.description().alpha});
  std::vector<double> levels;
  for (int y = 0; y < image.height(); ++y) {
    read_levels(image, y, true, levels);
    std::ranges::transform(levels, shown.row(y), [](double level) {
      return static_cast<std::uint8_t>(level > 0 ? std::lround(std::min(level, 255.0))
                                                 : 0);  // NaN is 0
    });
  }
  return shown;
}

}  // namespace postfx
