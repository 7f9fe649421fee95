// Our own codecs, held against other people's.

#include <fmt/format.h>

#include "image/io.h"
#include "independent.h"

namespace postfx::test {
namespace {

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

std::vector<Path> shared_pictures(const std::string& folder) {
  std::vector<Path> paths;
  for (const std::string& name : InFolder::files_in(shared_data() / folder)) {
    if (!name.ends_with(".txt")) paths.push_back(shared_data() / folder / name);
  }
  EXPECT_FALSE(paths.empty());
  return paths;
}

/// Of the colours up to white, in levels of 255.
double mean_difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return INFINITY;
  double sum = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const Rgba first = pixel_at(a, x, y);
      const Rgba second = pixel_at(b, x, y);
      for (std::size_t c = 0; c < 3; ++c)
        sum += std::abs(std::min(first[c], 1.0) - std::min(second[c], 1.0));
    }
  }
  return 255 * sum / 3 / static_cast<double>(a.size().area());
}

TEST_F(Independent, OrdinaryFilesReadAsInOtherPrograms) {
  REQUIRE_SHARED_DATA();
  for (const Path& path : shared_pictures("ordinary")) {
    const std::string name = path.filename();
    SCOPED_TRACE(name);
    const Picture picture = read_picture(path);
    if (name == "avif_animated.avif") {  // which neither reads
      EXPECT_EQ(picture.frames.size(), 5);
    } else if (name.find("cmyk") != std::string::npos || name.starts_with("avif") ||
               name.starts_with("heic")) {
      // Colour engines and chroma filters may differ a little.
      const bool inks = name.find("cmyk") != std::string::npos;
      succeed(fmt::format(
          name.find("fogra") != std::string::npos
              ? fmt::runtime(
                    "vips icc_transform '{}' b.png srgb --embedded --black-point-compensation")
          : inks ? fmt::runtime("convert '{}' -colorspace sRGB b.png")
                 : fmt::runtime("vips copy '{}' b.png[compression=0]"),
          path.string()));
      EXPECT_LT(mean_difference(picture.image(), load("b.png")), 1.5);
    } else if (picture.image().description().encoding != Encoding{} || name.starts_with("dpx")) {
      succeed(fmt::format("oiiotool '{}' -d float -o b.exr", path.string()));
      EXPECT_LT(largest_difference(picture.image(), load("b.exr")), 0.01);
    } else if (name.starts_with("ico")) {
      EXPECT_EQ(picture.image().size(), (Size{256, 256}));
    } else {
      // That palette has 16 bits, and is read with 8.
      expect_same_to_imagemagick(path, name == "tiff_palette8.tif" ? 0.5 : 0);
    }
  }
}

TEST_F(Independent, OrdinaryFilesKeepTheirFramesAndTags) {
  REQUIRE_SHARED_DATA();
  std::filesystem::create_directory("out");
  for (const Path& path : shared_pictures("ordinary")) {
    const Picture picture = read_picture(path);
    const Format& format = *format_of_extension(path);
    const Path copy = "out" / path.filename();
    if (!format.writable() || format.name == "heic") continue;  // HEVC is slow
    save(copy, picture.copy());
    const Picture back = read_picture(copy);
    ASSERT_EQ(back.frames.size(), picture.frames.size()) << copy;
    for (std::size_t i = 0; i < back.frames.size(); ++i) {
      EXPECT_NEAR(back.frames[i].seconds, picture.frames[i].seconds, 1e-3) << copy;
      if (!picture.lossless || format.name == "gif") continue;
      EXPECT_TRUE(std::ranges::equal(back.frames[i].image.bytes(), picture.frames[i].image.bytes()))
          << copy;
    }
    if (picture.left_out.empty()) std::filesystem::create_symlink(path, path.filename());
  }
  EXPECT_EQ(succeed(R"(tags() {
      exiftool -a -s -G1 -n -ExifIFD:all -GPS:all -IPTC:all -XMP:all -MakerNotes:all -Make -Model \
        -EXIF:ModifyDate -x 'ExifImage*' -Software --XMP:Orientation --XMP-Container:all -x 'Preview*' -x 'Thumbnail*' \
        -q -q "$@" | sort; }
    diff <(tags *.*) <(names=(*.*); cd out; tags "${names[@]}"))"),
            "");
}

TEST_F(Independent, TurnedPhotosMatchTheUprightOne) {
  REQUIRE_SHARED_DATA();
  const Image upright = load(shared_data() / "exif-orientation/Landscape_1.jpg");
  // Each shows its own digit.
  for (const Path& path : shared_pictures("exif-orientation"))
    EXPECT_LT(
        mean_difference(load(path).cropped({0, 0, 600, 300}), upright.cropped({0, 0, 600, 300})), 3)
        << path;
}

TEST_F(Independent, ExrFilesReadAsInOtherProgramsAndKeepEverySample) {
  REQUIRE_SHARED_DATA();
  for (const Path& path : shared_pictures("exr")) {
    const std::string name = path.filename();
    SCOPED_TRACE(name);
    if (name == "Trunks_deep.exr") {
      EXPECT_THAT(error_of([&] { load(path); }), HasSubstr("deep EXR"));
      continue;
    }
    const Picture picture = read_picture(path);
    succeed(fmt::format(name == "Rec709_YC.exr"
                            ? fmt::runtime("convert '{}' -compress none b.exr")
                            : fmt::runtime("oiiotool '{}' --croptofull --origin +0+0 --fullpixels "
                                           "--compression none -o b.tif"),
                        path.string()));
    if (name == "Rec709_YC.exr") {
      EXPECT_FALSE(picture.image().description().grey);
      EXPECT_LT(mean_difference(picture.image(), load("b.exr")), 0.5);
    } else {
      EXPECT_EQ(largest_difference(picture.image(), load("b.tif")), 0);
    }
    save("copy.exr", picture.copy());
    EXPECT_EQ(largest_difference(load("copy.exr"), picture.image()), 0);
  }
}

}  // namespace
}  // namespace postfx::test
