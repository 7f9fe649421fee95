// The forms in which each format really occurs, made by other people's programs.

#include <fmt/format.h>

#include <random>

#include "base/endian.h"
#include "image/cicp.h"
#include "image/io.h"
#include "image/metadata/tags.h"
#include "image/png/chunks.h"
#include "independent.h"

namespace postfx::test {
namespace {

using ::testing::IsEmpty;

class Forms : public Independent {
 protected:
  Forms() { save("in.png", scene({.size = {67, 41}, .depth = Depth::kUint16, .alpha = true})); }

  static std::string left_out_of(const Path& path) { return read_picture(path).left_out; }
};

TEST_F(Forms, TiffReadsAsInImageMagick) {
  for (const char* form :
       {"-depth 16 -define tiff:endian=msb -compress zip", "-depth 8 -compress lzw",
        "-depth 8 -interlace plane", "-depth 16 -define tiff:tile-geometry=16x32",
        "-depth 8 -interlace plane -define tiff:tile-geometry=32x16", "-alpha off -depth 12",
        "-colorspace gray -depth 8", "-alpha off -colorspace gray -depth 4",
        "-alpha off -monochrome -compress group4", "-alpha off -depth 8 -colors 16 -type palette",
        "-alpha off -depth 8 -compress jpeg", "-depth 32 -define quantum:format=floating-point",
        "-depth 16 -colorspace cmyk", "-depth 8 -colorspace cmyk -alpha off -interlace plane"}) {
    SCOPED_TRACE(form);
    succeed(fmt::format("convert in.png {} a.tif", form));
    expect_same_to_imagemagick("a.tif", 0.51, "-colorspace sRGB");
    EXPECT_THAT(left_out_of("a.tif"), IsEmpty());
  }
  succeed("convert in.png TIFF64:big.tif; convert in.png -alpha off opaque.png");
  expect_same_to_imagemagick("big.tif");
  succeed(R"(vips black zero.v 4 4 --bands 3; vips linear zero.v mauve.v '0 0 0' '50 20 -30'
             vips copy mauve.v lab.v --interpretation lab; vips Lab2LabS lab.v 16.tif; vips Lab2LabQ lab.v 8.tif
             vips copy opaque.png ycc.tif[compression=jpeg])");
  const Image mauve = paint({.size = {4, 4}, .depth = Depth::kUint16}, [](int, int) {
    return Rgba{0.5212, 0.4237, 0.6684, 1};
  });  // by CIE's formula, from D50
  for (const char* name : {"16.tif", "8.tif"})
    EXPECT_LT(largest_difference(load(name), mauve), 1.5) << name;
  succeed("vips copy ycc.tif ycc.png");
  EXPECT_EQ(largest_difference(load("ycc.tif"), load("ycc.png")), 0);
}

TEST_F(Forms, TiffKeepsEveryPageWithItsOwnTags) {
  succeed(R"(convert \( in.png -set comment first \) \
               \( in.png -resize 50% -set comment second \) \
               \( in.png -flop -set comment third \) pages.tif
             exiftool -q -IFD1:XResolution=200 -IFD1:YResolution=200 -IFD1:ResolutionUnit=inches pages.tif)");
  save("copy.tif", read_picture("pages.tif"));
  const auto listing = [](const char* name) {
    return succeed(fmt::format("identify -format '%wx%h %x %c %#\\n' {}", name));
  };
  EXPECT_THAT(listing("copy.tif"), AllOf(listing("pages.tif"), HasSubstr("34x21 200 second")));
  const std::string file = read("pages.tif");
  write("cut.tif", file.substr(0, file.size() * 3 / 4));
  EXPECT_THAT(error_of([] { load("cut.tif"); }), HasSubstr("truncated"));
}

TEST_F(Forms, AGeoTiffKeepsItsPlacementOnlyAtItsOwnSize) {
  succeed("convert in.png a.tif; exiftool -q -PixelScale='2 2 0' a.tif");
  Picture picture = read_picture("a.tif");
  save("same.tif", picture.copy());
  picture.frames.front().image = picture.image().cropped({5, 5, 20, 20});
  save("cut.tif", std::move(picture));
  EXPECT_EQ(succeed("exiftool -s3 -PixelScale same.tif"), "2 2 0\n");
  EXPECT_EQ(succeed("exiftool -s3 -PixelScale cut.tif"), "");
}

TEST_F(Forms, TiffThatCannotBeRewrittenWholeSaysWhy) {
  succeed(R"(vips cast in.png signed.tif short; vips cast in.png wide.tif uint
             vips bandjoin_const in.png bands.tif 7
             vips tiffsave in.png pyramid.tif --pyramid --tile --tile-width 16 --tile-height 16
             vips tiffsave in.png sub.tif --pyramid --subifd --tile --tile-width 16 --tile-height 16
             vips cast in.png complex.tif complex
             convert in.png layers.tif; printf 'Adobe Photoshop Document Data Block\0' >data
             exiftool -q '-ImageSourceData<=data' layers.tif)");
  EXPECT_EQ(left_out_of("signed.tif"), "signed 16-bit samples");
  EXPECT_EQ(left_out_of("wide.tif"), "32-bit samples");
  EXPECT_EQ(left_out_of("bands.tif"), "further channels");
  EXPECT_THAT(left_out_of("pyramid.tif"), HasSubstr("pyramid"));
  EXPECT_THAT(left_out_of("sub.tif"), HasSubstr("pyramid"));
  EXPECT_EQ(left_out_of("layers.tif"), "layers");
  EXPECT_THAT(error_of([] { load("complex.tif"); }), HasSubstr("complex samples"));
}

TEST_F(Forms, BmpAndPsdReadAsInImageMagick) {
  for (const char* form :
       {"a.bmp", "-alpha off BMP3:a.bmp", "-alpha off BMP2:a.bmp", "-alpha off -monochrome a.bmp",
        "-alpha off -colors 16 a.bmp", "-alpha off -colors 200 -compress rle BMP3:a.bmp",
        "-alpha off -colors 200 BMP2:a.bmp", "-alpha off -define bmp:subtype=RGB565 a.bmp",
        "-alpha off a.psd", "-alpha off -depth 8 -compress rle a.psd", "-alpha off PSB:a.psd",
        "-alpha off -colorspace gray a.psd", "-alpha off -colorspace cmyk a.psd"}) {
    SCOPED_TRACE(form);
    succeed(fmt::format("convert in.png {}", form));
    const std::string_view text = form;
    const bool rounded = text.find("565") != text.npos || text.find("cmyk") != text.npos;
    expect_same_to_imagemagick(text.substr(text.size() - 5), rounded ? 1 : 0, "-colorspace sRGB");
  }
}

TEST_F(Forms, ExrKeepsItsWindowsNamesAndAttributes) {
  succeed(R"(oiiotool in.png --origin +7-3 --fullsize 100x60-5-9 -d half --compression zips \
               --chnames View.Combined.R,View.Combined.G,View.Combined.B,View.Combined.A \
               --attrib:type=float[8] chromaticities .713,.293,.165,.83,.128,.044,.32168,.33767 \
               --attrib a_name_of_more_than_thirty_one_letters 'sq10' --attrib Copyright Ann -o a.exr)");
  Picture picture = read_picture("a.exr");
  EXPECT_THAT(picture.left_out, IsEmpty());
  EXPECT_EQ(picture.image().size(), (Size{100, 60}));
  EXPECT_NEAR(pixel_at(picture.image(), 12 + 30, 6 + 16)[0], pixel_at(load("in.png"), 30, 16)[0],
              1e-3);
  save("copy.exr", picture.copy());
  const auto header = [](const char* name) {
    return succeed(fmt::format("oiiotool --info -v --hash {} | tail -n +3", name));
  };
  EXPECT_THAT(header("copy.exr"), AllOf(header("a.exr"), HasSubstr("x=7, y=-3")));

  picture.frames.front().image.row<float>(1)[4 * 2] = 1;
  save("drawn.exr", std::move(picture));
  EXPECT_THAT(header("drawn.exr"), HasSubstr("x=-3, y=-8"));
}

TEST_F(Forms, ExrPrimariesGoThroughAProfileAndBack) {
  succeed(R"(oiiotool --pattern constant:color=0,1,0 4x4 3 -d float \
             --attrib:type=float[8] chromaticities .708,.292,.17,.797,.131,.046,.3127,.329 -o a.exr)");
  save("a.tif", read_picture("a.exr"));
  save("back.exr", read_picture("a.tif"));
  for (const char* name : {"a.exr", "a.tif", "back.exr"}) {
    Picture picture = read_picture(name);
    convert_to_srgb(picture);
    const Rgba green = pixel_at(picture.image(), 1, 1);  // ITU-R BT.2407's matrix
    EXPECT_NEAR(green[0], -0.5876, 1e-3) << name;
    EXPECT_NEAR(green[1], 1.1329, 1e-3) << name;
    EXPECT_NEAR(green[2], -0.1006, 1e-3) << name;
  }
}

TEST_F(Forms, OpenImageIoReadsOurFloats) {
  for (const char* name : {"a.tif", "a.exr"}) {
    for (const Depth depth : {Depth::kHalf, Depth::kFloat}) {
      save(name, scene({{301, 203}, depth, false, true, Encoding{true, true}}));
      succeed(fmt::format("oiiotool {} --compression none -d float -o theirs.exr", name));
      EXPECT_EQ(largest_difference(load(name), load("theirs.exr")), 0) << name;
    }
  }
}

TEST_F(Forms, RareFormatsKeepTheirHeaders) {
  succeed(
      R"(oiiotool in.png --attrib dpx:SlateInfo 'take 3' --attrib:type=timecode smpte:TimeCode 01:02:03:04 -o a.dpx \
               --ch R --attrib Object M31 -d float -o a.fits)");
  save("b.dpx", read_picture("a.dpx"));
  save("b.fits", read_picture("a.fits"));
  EXPECT_THAT(succeed("oiiotool --info -v b.dpx b.fits"),
              AllOf(HasSubstr("take 3"), HasSubstr("01:02:03:04"), HasSubstr("M31")));
}

TEST_F(Forms, HeicIsLosslessIfItsSourceWas) {
  Picture picture(noise({.size = {64, 48}}));
  picture.metadata.icc = profile_of({12, 13});
  save("a.heic", picture.copy());
  save("b.heic", read_picture("a.heic"));
  succeed("vips copy b.heic b.png");
  EXPECT_EQ(largest_difference(load("b.png"), picture.image()), 0);
  EXPECT_TRUE(read_picture("b.png").metadata.icc == picture.metadata.icc);
}

TEST_F(Forms, AJpegsFurtherPicturesAreNotedUnlessTheyArePreviews) {
  succeed("convert in.png a.jpg");
  const std::string photo = read("a.jpg");
  const auto with_second = [&](std::uint32_t type) {
    constexpr std::uint32_t kIndexBytes = 58;
    const auto size = static_cast<std::uint32_t>(photo.size());
    Tags index;
    index.main[0xB002].bytes =
        TagValue::of(TagValue::kLong, {0x030000, 0, 0, 0, type, size, size - 2 + kIndexBytes, 0})
            .bytes;
    write("two.jpg", fmt::format("\xFF\xD8\xFF\xE2{:c}{:c}MPF{:c}", 0, kIndexBytes + 6, 0) +
                         exif_block(index) + photo.substr(2) + photo);
    return left_out_of("two.jpg");
  };
  EXPECT_EQ(with_second(0x010001), "");
  EXPECT_EQ(with_second(0x020002), "further pictures");  // the other half of a stereo pair
  REQUIRE_SHARED_DATA();
  EXPECT_EQ(left_out_of(shared_data() / "ordinary/jpeg_display_p3_iphone.jpg"), "");  // a gain map
}

TEST_F(Forms, AnimationsKeepTheirFramesAndTimingInEveryFormat) {
  succeed(
      R"(convert -size 32x24 -loop 3 -delay 7 xc:red -delay 25 xc:lime -delay 110 xc:blue a.gif)");
  for (const char* through : {"b.gif", "b.png", "b.webp", "b.avif"}) {
    save(through, read_picture("a.gif"));
    save("c.gif", read_picture(through));
    EXPECT_EQ(
        succeed("convert c.gif -coalesce -format '%T %[hex:p{3,3}],' -alpha off -depth 8 info:"),
        "7 FF0000,25 00FF00,110 0000FF,")
        << through;
    if (Path(through).extension() == ".avif") continue;  // libavif 0.11 has no count of plays
    EXPECT_EQ(read_picture(through).plays, 3) << through;
  }
  EXPECT_THAT(succeed("vipsheader -f delay 'b.webp[n=-1]'"), HasSubstr("70 250 1100"));

  EXPECT_EQ(succeed("exiftool -s3 -CreateDate -TrackModifyDate b.avif"),
            "0000:00:00 00:00:00\n0000:00:00 00:00:00\n");

  Picture video = read_picture("a.gif");
  for (Frame& frame : video.frames) frame.seconds = 1001 / 30000.0;
  save("video.png", std::move(video));
  EXPECT_DOUBLE_EQ(read_picture("video.png").frames.back().seconds, 1001 / 30000.0);
}

TEST_F(Forms, DataAfterThePictureIsNoted) {
  for (const char* name : {"a.jpg", "progressive.jpg", "a.png", "a.gif", "a.webp"}) {
    succeed(fmt::format("convert in.png {} {}", *name == 'p' ? "-interlace plane" : "", name));
    const std::string file = read(name);
    write(name, file + std::string(100, '\0') + "\r\n");
    EXPECT_THAT(left_out_of(name), IsEmpty()) << name;
    write(name, file + "PK\3\4 an archive");
    EXPECT_EQ(left_out_of(name), "data after the picture") << name;
  }
  succeed(R"(convert in.png a.jpg; cp a.jpg notes.jpg
             printf '\0\0\0\30ftypmp42' >>a.jpg; printf 'UTC+9SEFT' >>notes.jpg)");
  EXPECT_EQ(left_out_of("a.jpg"), "a video");
  EXPECT_THAT(left_out_of("notes.jpg"), IsEmpty());
  save("copy.jpg", read_picture("notes.jpg"));
  EXPECT_TRUE(read("copy.jpg").ends_with("\xFF\xD9UTC+9SEFT"));
}

TEST_F(Forms, PngGammaBecomesAProfileOnlyInOtherFormats) {
  succeed(
      "convert -size 8x8 xc:'#808080' -type grayscale -set gamma 1 -define png:include-chunk=gAMA "
      "a.png");
  save("copy.png", read_picture("a.png"));
  EXPECT_EQ(succeed("exiftool -s3 -Gamma -ColorType -ProfileClass copy.png"), "1\nGrayscale\n");
  save("a.tif", read_picture("a.png"));
  EXPECT_EQ(succeed("vips icc_transform a.tif srgb.v srgb; vips getpoint srgb.v 1 1"),
            "188 188 188 \n");
  EXPECT_TRUE(load("a.tif").description().grey);
}

/// A byte changed, a number made extreme, or a run of bytes removed.
void damage(std::string& file, std::mt19937& random) {
  const std::size_t at =
      random() % (random() % 2 == 0 ? std::min<std::size_t>(file.size(), 200) : file.size());
  const auto kind = random() % 8;
  if (kind == 0) file.erase(at + 1, random() % 40);
  if (kind == 1 || kind == 2) file.replace(at, 4, 4, kind == 1 ? '\xFF' : '\0');
  if (kind > 2) file[at] = static_cast<char>(random());
}

/// Makes the checksums right again, so that damage reaches the parsers behind them.
void mend_checksums(std::string& png) {
  Buffer mended(bytes_of(png).first(std::min<std::size_t>(8, png.size())));
  for (Bytes rest = bytes_of(png).subspan(mended.size()); rest.size() >= 12;) {
    const std::size_t size = std::min<std::size_t>(load_uint(rest.data(), 4), rest.size() - 12);
    png::write_chunk(mended, text_of(rest.subspan(4, 4)), {rest.subspan(8, size)});
    rest = rest.subspan(12 + size);
  }
  png = text_of(mended.bytes());
}

TEST_F(Forms, DamagedFilesGiveAnErrorOrAPictureThatCanBeWritten) {
  succeed(R"(convert in.png -resize 13x9 small.png; convert small.png small.jpg; rm in.png
    convert small.png -interlace png -colors 9 palette.png; convert small.png -flop small.png two.gif
    convert small.png -alpha off -colors 20 -compress rle BMP3:rle.bmp; convert small.png masks.bmp
    convert small.png -depth 8 -compress rle a.psd; convert small.png -colorspace cmyk inks.psd
    convert small.png -colors 9 a.ico; convert small.png -compress none text.ppm
    convert small.png a.pfm; convert small.png -colorspace cmyk -interlace plane inks.tif
    convert two.gif -define tiff:tile-geometry=16x16 -type palette -alpha off tiles.tif
    cp small.jpg tags.jpg
    exiftool -q -overwrite_original -Make=Acme -ISO=400 -GPSLatitude=1 -IPTC:Keywords=k -XMP:Rating=4 \
      -api Compact=NoPadding '-ThumbnailImage<=small.jpg' tags.jpg)");
  save("animated.png", read_picture("two.gif"));
  for (const char* name : {"tags.png", "tags.tif", "tags.gif"})
    save(name, read_picture("tags.jpg"));
  for (const std::string& name : files_in(".")) {
    const Format& format = *format_of_extension(name);
    const std::string whole = read(name);
    std::mt19937 random(11);
    int refused = 0;
    constexpr int kRounds = 400;
    for (int round = 0; round < kRounds; ++round) {
      std::string file = whole;
      for (int hit = 0; hit <= round % 3; ++hit) damage(file, random);
      if (format.name == "png") mend_checksums(file);
      const std::vector<std::uint8_t> exact(file.begin(), file.end());  // so that ASan sees its end
      try {
        ImageAllocator allocator({.pixels = 1 << 16});
        Picture picture = decode_picture(exact, format, allocator);
        const Format& to = *find_format(round % 2 == 0 ? "tiff" : "png");
        const Size size = picture.image().size();
        if (!to.holds(picture.image().depth()) || !holds_frames(to, picture)) continue;
        const Buffer copy = encode_picture(std::move(picture), to, {});
        ImageAllocator again;
        EXPECT_NO_THROW(EXPECT_EQ(decode_picture(copy.bytes(), to, again).image().size(), size))
            << name << " round " << round;
      } catch (const Error&) {
        ++refused;
      }
    }
    EXPECT_THAT(refused, AllOf(::testing::Gt(0), ::testing::Lt(kRounds))) << name;
  }
}

class Carried : public Forms, public ::testing::WithParamInterface<std::string> {
 protected:
  Carried() {
    succeed(
        R"(convert in.png -units PixelsPerInch -density 300 a.jpg; convert in.png -resize 16 small.jpg
               exiftool -q -Make=Acme -ISO=400 -GPSLatitude=12.5 -InteropIndex=R98 -Orientation#=6 \
                 -XMP:Rating=4 -XMP-exif:ExifImageWidth=67 -IPTC:City=Zürich -IPTC:Keywords=a\&b \
                 '-ThumbnailImage<=small.jpg' '-PhotoshopThumbnail<=small.jpg' a.jpg)");
  }

  static std::string tags_of(const std::string& name) {
    return succeed(
        "exiftool -s3 -n -Make -ISO -GPSLatitude -InteropIndex -Rating -XMP:ExifImageWidth -City "
        "-Subject -Keywords -Warning " +
        name);
  }
};

TEST_P(Carried, MetadataGoesThereAndBackWithoutItsPreviews) {
  const std::string name = "b." + GetParam();
  save(name, read_picture("a.jpg"));
  save("c.jpg", read_picture(name));
  for (const std::string& copy : {name, std::string("c.jpg")}) {
    EXPECT_EQ(tags_of(copy), "Acme\n400\n12.5\nR98\n4\n41\nZürich\na&b\n") << copy;
    EXPECT_EQ(read(copy).find(read("small.jpg").substr(0, 300)), std::string::npos) << copy;
    EXPECT_EQ(load(copy).size(), (Size{41, 67})) << copy;
    EXPECT_NEAR(read_picture(copy).metadata.resolution.value_or(Resolution{}).x, 300, 0.01) << copy;
  }
  Picture stripped = read_picture(name);
  strip_metadata(stripped.metadata);
  save(name, std::move(stripped));
  EXPECT_EQ(tags_of(name), "");
}

INSTANTIATE_TEST_SUITE_P(, Carried, ::testing::Values("jpg", "png", "tif", "webp", "avif", "heic"),
                         [](const auto& format) { return format.param; });

TEST_F(Forms, NotesAndLongXmpReachOtherFormats) {
  succeed(R"(convert in.png -alpha off -depth 8 a.png; seq 30000 | tr '\n' ' ' >long
             exiftool -q '-PNG:Copyright=© <Ann>' -XMP:Rating=4 '-XMP-dc:Source<=long' a.png)");
  const std::string wanted = "© <Ann>\n4\n" + succeed("exiftool -s3 -Source a.png");
  for (const char* name : {"b.jpg", "b.gif", "b.webp", "b.tif"}) {
    save(name, read_picture("a.png"));
    save("c.png", read_picture(name));
    for (const char* copy : {name, "c.png"})
      EXPECT_TRUE(succeed(fmt::format("exiftool -s3 -Rights -Rating -Source {}", copy)) == wanted)
          << name << " " << copy;
  }
}

}  // namespace
}  // namespace postfx::test
