#pragma once

#include <fmt/format.h>

#include "support/support.h"

namespace postfx::test {

class Independent : public InFolder {
 protected:
  /// The file as ImageMagick reads it: upright, and with no colour management.
  static Image by_imagemagick(const Path& path, Size size, std::string_view options = "") {
    const std::string raw =
        succeed(fmt::format("convert '{}[0]' -auto-orient {} -set colorspace sRGB -type "
                            "TrueColorAlpha -depth 16 -endian LSB rgba:-",
                            path.string(), options));
    Image image({.size = size, .depth = Depth::kUint16, .alpha = true});
    EXPECT_EQ(raw.size(), image.bytes().size()) << path;
    raw.copy(reinterpret_cast<char*>(image.row(0)), image.bytes().size());
    return image;
  }

  static void expect_same_to_imagemagick(const Path& path, double levels = 0,
                                         std::string_view options = "") {
    const Image ours = load(path);
    EXPECT_LE(largest_difference(ours, by_imagemagick(path, ours.size(), options)), levels + 1e-9)
        << path;
  }
};

}  // namespace postfx::test
