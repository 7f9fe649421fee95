#include <fmt/format.h>

#include <random>

#include "image/io.h"
#include "image/png/zlib.h"
#include "image/stream.h"
#include "support/support.h"

namespace postfx::test {
namespace {

Picture decode(Bytes file, const Format& format, const Limits& limits = {}) {
  ImageAllocator allocator(limits);
  return decode_picture(file, format, allocator);
}

std::string encode(Image image, const std::string& format, int threads = 1) {
  return std::string(text_of(encode_picture(Picture(std::move(image)), writable_format(format),
                                            {std::nullopt, format, threads})
                                 .bytes()));
}

/// Every form that the format can store.
std::vector<Description> forms_of(const Format& format, Size size) {
  std::vector<Description> forms;
  for (const Depth depth : {Depth::kUint8, Depth::kUint16, Depth::kHalf, Depth::kFloat}) {
    for (int channels = 1; channels <= 4 && format.holds(depth); ++channels) {
      Description form = stored_form({size, depth}, format, depth);
      form.grey = channels < 3;
      form.alpha = channels % 2 == 0;
      if (!form.alpha || format.can(kHoldsAlpha)) forms.push_back(form);
    }
  }
  return forms;
}

class LosslessFormat : public ::testing::TestWithParam<std::string> {};

TEST_P(LosslessFormat, KeepsEverySample) {
  const Format& format = writable_format(GetParam());
  const bool rare = format.name == "jpeg2000" || format.name == "iff" || format.name == "rla" ||
                    format.name == "fits";
  for (const Size size : rare ? std::vector<Size>{{64, 64}} : std::vector<Size>{{1, 1}, {37, 5}}) {
    for (const Description& form : forms_of(format, size)) {
      SCOPED_TRACE(fmt::format("{} wide, {} channels of {}", size.width, form.channels(),
                               name_of(form.depth)));
      const Image original = noise(form);
      const std::string file = encode(original.copy(), GetParam());
      EXPECT_EQ(recognise_format(bytes_of(file), "x." + std::string(format.extensions.front())),
                &format);
      const Picture back = decode(bytes_of(file), format);
      const bool deep = form.depth == Depth::kUint16;
      const double steps = format.name == "avif" ? 4095 : format.name == "heic" ? 1023 : INFINITY;
      EXPECT_LE(largest_difference(back.image(), original), deep ? 255 / steps : 0);
      EXPECT_EQ(back.image().depth(), form.depth);
      EXPECT_EQ(back.image().description().alpha, form.alpha || format.name == "ico");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, LosslessFormat,
                         ::testing::Values("png", "pnm", "pam", "pfm", "tiff", "webp", "avif",
                                           "heic", "exr", "bmp", "tga", "jpeg2000", "dpx", "ico",
                                           "iff", "sgi", "rla", "fits"),
                         [](const auto& format) { return format.param; });

TEST(RareFormats, ATinyPictureIsWrittenCorrectlyOrRefused) {
  for (const char* name : {"jpeg2000", "iff", "rla", "fits"}) {
    const Format& format = writable_format(name);
    const Image original = noise(forms_of(format, {1, 1}).back());
    const std::string error = error_of([&] {
      EXPECT_EQ(largest_difference(decode(bytes_of(encode(original.copy(), name)), format).image(),
                                   original),
                0);
    });
    EXPECT_THAT(error, ::testing::AnyOf("no error", HasSubstr("cannot write a picture of 1x1")));
  }
}

TEST(LossyFormats, StayNearTheOriginal) {
  for (const char* name : {"jpeg", "heic", "gif", "hdr"}) {
    const Format& format = writable_format(name);
    for (const Description& form : forms_of(format, {131, 77})) {
      const Image original = paint(form, [](int x, int y) {
        return Rgba{x / 140.0, y / 80.0, 0.5, x < 64 ? 1.0 : 0.0};
      });
      const Picture back =
          decode(encode_picture(Picture(original.copy()), format, {90, name}).bytes(), format);
      ASSERT_EQ(back.image().size(), original.size()) << name;
      for (std::size_t c = 0; c < 4; ++c) {
        EXPECT_NEAR(pixel_at(back.image(), 40, 60)[c], pixel_at(original, 40, 60)[c], 0.04) << name;
      }
      EXPECT_NEAR(pixel_at(back.image(), 100, 9)[3], pixel_at(original, 100, 9)[3], 0.04) << name;
    }
  }
}

TEST(Encoders, BytesDoNotDependOnTheThreads) {
  const Image photo = scene({.size = {1100, 900}});
  for (const char* name : {"png", "tiff"})
    EXPECT_TRUE(encode(photo.copy(), name, 1) == encode(photo.copy(), name, 4)) << name;
  const Image light = scene({{300, 200}, Depth::kHalf});
  EXPECT_TRUE(encode(light.copy(), "exr", 1) == encode(light.copy(), "exr", 4));
}

TEST(Encoders, BytesDoNotDependOnWhereTheDeflatersStateLies) {
  // The entry that ISA-L misplaces is that of the third byte, so what starts there comes again.
  std::mt19937 random(4);
  Buffer data(300);
  std::generate_n(data.data(), data.size(), [&] { return random() % 32; });
  std::copy_n(data.data() + 2, 40, data.data() + 100);
  const Buffer first = png::deflate_quickly(data.bytes(), true);
  std::vector<Buffer> spacers;
  for (int attempt = 0; attempt < 3000; ++attempt) {
    spacers.emplace_back(std::size_t{80} << 10);
    ASSERT_TRUE(std::ranges::equal(png::deflate_quickly(data.bytes(), true).bytes(), first.bytes()))
        << attempt;
  }
}

TEST(Png, ADrawingIsSmall) {
  const Image drawing = paint({.size = {1000, 1000}}, [](int x, int y) {
    return Rgba{(x * y % 7) / 7.0, 0, 1, 1};
  });
  EXPECT_LT(encode(drawing.copy(), "png").size(), 30'000);
}

TEST(Pnm, ReadsWhatPeopleWrite) {
  const auto first_row = [](std::string_view text) {
    const Picture picture = decode(bytes_of(text), *find_format("pnm"));
    return std::array{pixel_at(picture.image(), 0, 0)[0], pixel_at(picture.image(), 1, 0)[0]};
  };
  EXPECT_THAT(first_row("P1 # bits\n2 1\n10"), ElementsAre(0, 1));
  EXPECT_THAT(first_row("P2\r\n# note\r\n2\t1\r\n5\r\n1 5\r\n"), ElementsAre(0.2, 1));
  EXPECT_THAT(first_row("P5\r\n2 1\r\n255\r\n\x33\xFF"), ElementsAre(0.2, 1));
  EXPECT_THAT(first_row("P5 2 1 255\n\n\xFF"), ElementsAre(10 / 255.0, 1));
}

class DamagedFile : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string file_of(Size size) {
    Description form = stored_form({size}, *find_format(GetParam()), std::nullopt);
    form.alpha = false;
    return encode(scene(form), GetParam());
  }
};

TEST_P(DamagedFile, ThatIsTruncatedFails) {
  const std::string file = file_of({64, 48});
  for (const std::size_t length : {std::size_t{10}, file.size() / 2, file.size() * 9 / 10}) {
    EXPECT_NE(error_of([&] { decode(bytes_of(file).first(length), *find_format(GetParam())); }),
              "no error")
        << length;
  }
}

TEST_P(DamagedFile, GivesAPictureOrAnError) {
  const std::string file = file_of({24, 16});
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    std::string damaged = file;
    damaged[random() % (round % 2 == 0 ? 24 : file.size())] = static_cast<char>(random());
    const Buffer bytes(bytes_of(damaged));
    refused += error_of([&] {
                 decode(bytes.bytes(), *find_format(GetParam()), {.pixels = 1 << 22});
               }) != "no error"
                   ? 1
                   : 0;
  }
  EXPECT_GT(refused, 0);
}

TEST_P(DamagedFile, OverALimitIsRefusedByName) {
  const std::string file = file_of({64, 48});
  EXPECT_THAT(error_of([&] { decode(bytes_of(file), *find_format(GetParam()), {.pixels = 3071}); }),
              HasSubstr("64x48 is over the limit of 3071 pixels"));
}

INSTANTIATE_TEST_SUITE_P(, DamagedFile,
                         ::testing::Values("png", "jpeg", "pnm", "pam", "gif", "webp", "avif",
                                           "heic", "tiff", "bmp", "ico", "exr"),
                         [](const auto& format) { return format.param; });

TEST(Jpeg, AMissingEndMarkerAloneIsForgiven) {
  const std::string file = encode(scene({.size = {64, 48}}), "jpeg");
  const Format& jpeg = *find_format("jpeg");
  EXPECT_EQ(largest_difference(decode(bytes_of(file).first(file.size() - 2), jpeg).image(),
                               decode(bytes_of(file), jpeg).image()),
            0);
}

TEST(PictureStream, CutsAtTheRightBytesHoweverTheyArrive) {
  std::vector<std::string> files;
  std::string all;
  for (const char* format : {"png", "ppm", "jpeg", "jpeg", "pam", "png", "bmp"}) {
    all += files.emplace_back(
        encode(noise({.size = {9, 7}}, static_cast<unsigned>(files.size())), format));
  }
  for (const std::size_t step : {1U, 7U, 100'000U}) {
    std::string_view rest = all;
    PictureStream stream(
        [&](std::uint8_t* out, std::size_t size) {
          const std::size_t count = rest.copy(reinterpret_cast<char*>(out), std::min(size, step));
          rest.remove_prefix(count);
          return count;
        },
        {});
    std::vector<std::string> cut;
    while (const auto file = stream.next()) cut.emplace_back(text_of(file->bytes()));
    EXPECT_TRUE(cut == files) << step;
  }
}

}  // namespace
}  // namespace postfx::test
