#pragma once

// For the tests of the dialects that share lib/import/stages.

#include "render/rendering.h"

namespace postfx::test {

inline constexpr Size kFrameSize{48, 32};

inline auto is_colour(double red, double green, double blue, double alpha = 1) {
  using ::testing::DoubleNear;
  const double level = 1.001 / 255;
  return ElementsAre(DoubleNear(red, level), DoubleNear(green, level), DoubleNear(blue, level),
                     DoubleNear(alpha, level));
}

/// The share of the frame.
inline double share_drawn(const Image& image) {
  double sum = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) sum += pixel_at(image, x, y)[3];
  }
  return sum / image.width() / image.height();
}

class Hosts : public Rendering {
 public:
  Image show(const std::string& name, const std::string& text, const std::string& values = "",
             const Settings& settings = {}) {
    write(name, text);
    return render({name + values}, source, settings);
  }

  Rgba centre(const std::string& name, const std::string& text, const std::string& values = "",
              const Settings& settings = {}) {
    return pixel_at(show(name, text, values, settings), kFrameSize.width / 2,
                    kFrameSize.height / 2);
  }

  std::string error(const std::string& name, const std::string& text) {
    return error_of([&] { show(name, text); });
  }

  [[nodiscard]] bool copies(const Image& result) const {
    return largest_difference(result, source) < 1.001;
  }

  Image source = scene({.size = kFrameSize});
};

}  // namespace postfx::test
