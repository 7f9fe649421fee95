// Our own codecs, held against other people's.

#include <fmt/format.h>

#include "image/io.h"
#include "support/support.h"

namespace postfx::test {
namespace {

class Independent : public InFolder {
 protected:
  /// The file as ImageMagick reads it: upright, and with no colour management.
  static Image by_imagemagick(const Path& path, Size size) {
    const std::string raw =
        succeed(fmt::format("convert '{}[0]' -auto-orient -set colorspace sRGB -type "
                            "TrueColorAlpha -depth 16 -endian LSB rgba:-",
                            path.string()));
    Image image({.size = size, .depth = Depth::kUint16, .alpha = true});
    EXPECT_EQ(raw.size(), image.bytes().size()) << path;
    raw.copy(reinterpret_cast<char*>(image.row(0)), image.bytes().size());
    return image;
  }

  static void expect_same_to_imagemagick(const Path& path, double levels = 0) {
    const Image ours = load(path);
    EXPECT_LE(largest_difference(ours, by_imagemagick(path, ours.size())), levels + 1e-9) << path;
  }
};

TEST_F(Independent, ImageMagickReadsWhatWeWrite) {
  for (const char* name : {"a.png", "a.pam", "a.ppm", "a.tif", "a.jpg", "a.webp", "a.bmp"}) {
    const Format& format = *format_of_extension(name);
    for (const Depth depth : {Depth::kUint8, Depth::kUint16}) {
      if (!format.holds(depth)) continue;
      save(name, scene({.size = {701, 403}, .depth = depth, .alpha = format.can(kHoldsAlpha)}));
      expect_same_to_imagemagick(name);
    }
  }
}

TEST_F(Independent, OpenImageIoAgreesWithTheDirectCodecs) {
  for (const char* name : {"a.png", "a.jpg", "a.ppm", "a.pfm"}) {
    const Description form =
        stored_form({.size = {701, 403}}, *format_of_extension(name), std::nullopt);
    save(name, scene(form));
    succeed(fmt::format("oiiotool --no-autopremult {0} -o theirs.tif", name));
    EXPECT_EQ(largest_difference(load(name), load("theirs.tif")), 0) << name;
  }
}

TEST_F(Independent, PngSuiteReadsAsInImageMagickAndItsBrokenFilesFail) {
  REQUIRE_SHARED_DATA();
  int checked = 0;
  for (const std::string& name : files_in(shared_data() / "pngsuite")) {
    const Path path = shared_data() / "pngsuite" / name;
    if (path.extension() != ".png") continue;
    ++checked;
    if (name.starts_with('x')) {
      EXPECT_NE(error_of([&] { load(path); }), "no error") << name;
      continue;
    }
    expect_same_to_imagemagick(path);
    save("copy.png", load(path));
    EXPECT_EQ(largest_difference(load("copy.png"), load(path)), 0) << name;
  }
  EXPECT_GT(checked, 100);
}

TEST_F(Independent, AllEightOrientationsComeUpright) {
  save("stored.png", scene({.size = {67, 41}}));
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const char* name : {"a.jpg", "a.tif"}) {
      succeed(fmt::format(
          "convert stored.png {0}; exiftool -q -overwrite_original -n -Orientation={1} {0}", name,
          orientation));
      expect_same_to_imagemagick(name);
    }
  }
}

}  // namespace
}  // namespace postfx::test
