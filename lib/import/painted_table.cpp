#include "import/painted_table.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace postfx {

std::shared_ptr<const Table> painted_table(TextureShape shape, Size size, int layers, int channels,
                                           const std::function<Texel(int x, int y, int z)>& paint) {
  Table table{shape, size, layers, {TexelFormat::Sample::kUnorm8, channels}, {}};
  table.bytes.reserve(static_cast<std::size_t>(size.area() * layers * channels));
  for (int z = 0; z < layers; ++z) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const Texel texel = paint(x, y, z);
        for (const double sample : std::span(texel).first(static_cast<std::size_t>(channels)))
          table.bytes += static_cast<char>(std::lrint(std::clamp(sample, 0.0, 1.0) * 255));
      }
    }
  }
  return std::make_shared<const Table>(std::move(table));
}

std::shared_ptr<const Table> plain_table(Size size, int channels, Texel colour) {
  return painted_table(TextureShape::k2D, size, 1, channels, [&](int, int, int) { return colour; });
}

Texel texel_at(const Image& image, int x, int y) {
  return with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    Texel texel;
    std::ranges::transform(
        image.row<std::array<Sample, 4>>(y)[x], texel.begin(),
        [](Sample sample) { return static_cast<double>(sample) / kFullScale<Sample>; });
    return texel;
  });
}

}  // namespace postfx
