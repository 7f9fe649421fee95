#include <algorithm>
#include <cmath>
#include <random>

#include "support/support.h"

namespace postfx::test {

Rgba pixel_at(const Image& image, int x, int y) {
  return with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const auto [r, g, b, a] = image.row<std::array<Sample, 4>>(y)[x];
    constexpr double kWhite = kFullScale<Sample>;
    return Rgba{r / kWhite, g / kWhite, b / kWhite, a / kWhite};
  });
}

Image paint(const Description& description, const std::function<Rgba(int, int)>& colour) {
  Image image(description);
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    for (int y = 0; y < image.height(); ++y) {
      auto* sample = image.row<Sample>(y);
      for (int x = 0; x < image.width(); ++x) {
        Rgba pixel = colour(x, y);
        if (description.grey) pixel[1] = pixel[2] = pixel[0];
        if (!description.alpha) pixel[3] = 1;
        for (const double value : pixel) {
          *sample++ =
              static_cast<Sample>(std::is_integral_v<Sample>
                                      ? std::round(std::clamp(value, 0.0, 1.0) * kFullScale<Sample>)
                                      : value);
        }
      }
    }
  });
  return image;
}

Image noise(const Description& description, unsigned seed) {
  std::mt19937 random(seed);
  // Half floats hold multiples of 1/1024 exactly.
  const unsigned steps = description.depth == Depth::kHalf ? 1024 : 65535;
  const auto next = [&] { return static_cast<double>(random() % (steps + 1)) / steps; };
  return paint(description, [&](int, int) { return Rgba{next(), next(), next(), next()}; });
}

Image scene(const Description& description) {
  std::mt19937 random(7);
  return paint(description, [&](int x, int y) {
    const double u = (x + 0.5) / description.size.width;
    const double v = (y + 0.5) / description.size.height;
    Rgba pixel = {0.15 + 0.7 * u, 0.45 + 0.3 * std::sin(9 * u + 5 * v), 0.9 - 0.8 * v,
                  std::clamp(3 - 6 * std::hypot(u - 0.45, v - 0.4), 0.0, 1.0)};
    if (std::hypot(u - 0.3, v - 0.25) < 0.13) pixel = {1, 0.97, 0.8, pixel[3]};
    if (u > 0.55 && u < 0.85 && v > 0.5) pixel = {0.03, 0.05, (x / 5 + y / 7) % 2 * 0.3, pixel[3]};
    if (y == 0) pixel = {0.1, 0.1, 0.1, pixel[3]};  // a scan's dark border
    for (std::size_t c = 0; c < 3; ++c)
      pixel[c] += static_cast<double>(random() % 9) / 255 - 4.0 / 255;
    return pixel;
  });
}

double largest_difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return INFINITY;
  double largest = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const Rgba first = pixel_at(a, x, y);
      const Rgba second = pixel_at(b, x, y);
      for (std::size_t c = 0; c < 4; ++c) {
        if (std::isnan(first[c]) != std::isnan(second[c])) return INFINITY;
        largest = std::max(largest, 255 * std::abs(first[c] - second[c]));
      }
    }
  }
  return largest;
}

}  // namespace postfx::test
