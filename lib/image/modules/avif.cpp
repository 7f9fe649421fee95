// AVIF through libavif. OpenImageIO 2.4 reads only eight bits, one frame and no profile.

#include <avif/avif.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/cicp.h"
#include "image/metadata/exif.h"
#include "image/modules/boxes.h"
#include "image/modules/module.h"

namespace postfx {
namespace {

void check(avifResult result) {
  if (result == AVIF_RESULT_TRUNCATED_DATA) throw Error("the file is truncated");
  if (result != AVIF_RESULT_OK) throw Error(fmt::format("AVIF: {}", avifResultToString(result)));
}

std::string string_of(const avifRWData& data) {
  return std::string(text_of({data.data, data.size}));
}

avifRGBImage view_of(const Image& image, const avifImage* coded) {
  avifRGBImage view;
  avifRGBImageSetDefaults(&view, coded);
  view.depth = image.depth() == Depth::kUint16 ? 16 : 8;
  view.pixels = const_cast<std::uint8_t*>(image.row(0));
  view.rowBytes = static_cast<std::uint32_t>(image.row_bytes());
  return view;
}

/// The file's own turn and mirror, in that order, as an EXIF orientation. They overrule its EXIF.
int orientation_of(const avifImage& image) {
  // Columns: not mirrored, top and bottom exchanged, left and right exchanged.
  constexpr std::array<std::array<int, 3>, 4> kOfQuarterTurns = {
      {{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}}};
  const std::size_t turns =
      (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle & 3U : 0;
#if AVIF_VERSION_MAJOR >= 1
  const std::size_t mirror = image.imir.axis;
#else
  const std::size_t mirror = image.imir.mode;
#endif
  return kOfQuarterTurns.at(turns).at(
      (image.transformFlags & AVIF_TRANSFORM_IMIR) != 0 ? 1 + (mirror & 1) : 0);
}

/// Cuts off the padding that an encoder added to reach an even size.
Image clean_aperture(Image image, const avifImage& coded) {
  avifCropRect crop;
  avifDiagnostics ignored;
  if ((coded.transformFlags & AVIF_TRANSFORM_CLAP) == 0 ||
      avifCropRectConvertCleanApertureBox(&crop, &coded.clap, coded.width, coded.height,
                                          AVIF_PIXEL_FORMAT_YUV444, &ignored) == 0) {
    return image;
  }
  const Point corner{static_cast<int>(crop.x), static_cast<int>(crop.y)};
  return image.cropped({corner.x, corner.y, corner.x + static_cast<int>(crop.width),
                        corner.y + static_cast<int>(crop.height)});
}

Picture decode(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  const auto decoder = own(avifDecoderCreate(), avifDecoderDestroy);
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // early encoders left out boxes that nothing needs
  check(avifDecoderSetIOMemory(decoder.get(), file.data(), file.size()));
  check(avifDecoderParse(decoder.get()));
  allocator.check(decoder->image->width, decoder->image->height);

  Picture picture;
  for (int index = 0; index < decoder->imageCount; ++index) {
    check(avifDecoderNextImage(decoder.get()));
    const avifImage& coded = *decoder->image;
    Image image =
        allocator.allocate({.size = {static_cast<int>(coded.width), static_cast<int>(coded.height)},
                            .depth = coded.depth > 8 ? Depth::kUint16 : Depth::kUint8,
                            .grey = coded.yuvFormat == AVIF_PIXEL_FORMAT_YUV400,
                            .alpha = coded.alphaPlane != nullptr});
    avifRGBImage view = view_of(image, &coded);
    check(avifImageYUVToRGB(&coded, &view));
    picture.frames.push_back({clean_aperture(std::move(image), coded),
                              decoder->imageCount > 1 ? decoder->imageTiming.duration : 0,
                              orientation_of(coded)});
  }
  if (picture.frames.empty()) throw Error("it holds no frames");
  const avifImage& coded = *decoder->image;
  picture.lossless = coded.matrixCoefficients == AVIF_MATRIX_COEFFICIENTS_IDENTITY;
  picture.metadata.icc = string_of(coded.icc);
  picture.metadata.exif = without_exif_prefix(string_of(coded.exif));
  picture.metadata.xmp = string_of(coded.xmp);
  if (coded.icc.size == 0)
    describe_by_cicp(picture.metadata, {coded.colorPrimaries, coded.transferCharacteristics});
  return picture;
}

void describe(avifImage& coded, const Metadata& metadata) {
  const std::optional<Cicp> kept = kept_cicp(metadata);
  if (kept || metadata.icc.empty()) {
    coded.colorPrimaries = static_cast<avifColorPrimaries>(kept.value_or(Cicp{}).primaries);
    coded.transferCharacteristics =
        static_cast<avifTransferCharacteristics>(kept.value_or(Cicp{}).transfer);
  } else {
    avifImageSetProfileICC(&coded, bytes_of(metadata.icc).data(), metadata.icc.size());
  }
  if (!metadata.exif.empty())
    avifImageSetMetadataExif(&coded, bytes_of(metadata.exif).data(), metadata.exif.size());
  if (!metadata.xmp.empty())
    avifImageSetMetadataXMP(&coded, bytes_of(metadata.xmp).data(), metadata.xmp.size());
}

/// libavif puts the time of day in an animation's headers, after their version and flags.
void clear_times(Bytes boxes, std::uint8_t* file) {
  for (const auto& [type, content] : boxes_in(boxes)) {
    std::uint8_t* writable = file + (content.data() - file);
    if (type == "moov" || type == "trak" || type == "mdia") clear_times(content, file);
    if (type == "mvhd" || type == "tkhd" || type == "mdhd")
      std::fill_n(writable + 4, content[0] == 1 ? 16 : 8, 0);
  }
}

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const bool lossless = options.lossless(picture);
  const bool still = picture.frames.size() == 1;
  const auto encoder = own(avifEncoderCreate(), avifEncoderDestroy);
  encoder->speed = 8;
  encoder->timescale = 1000;
  encoder->minQuantizer =
      lossless ? 0 : ((100 - options.lossy_quality()) * AVIF_QUANTIZER_WORST_QUALITY + 50) / 100;
  encoder->maxQuantizer = encoder->minQuantizer;

  const std::vector<std::int64_t> delays = delays_of(picture, 1000);
  for (std::size_t index = 0; index < delays.size(); ++index) {
    const Image& image = picture.frames[index].image;
    const std::uint32_t bits = image.depth() == Depth::kUint8 ? 8 : lossless ? 12 : 10;
    const bool full_chroma = lossless || options.lossy_quality() >= 90;
    const auto coded =
        own(avifImageCreate(static_cast<std::uint32_t>(image.width()),
                            static_cast<std::uint32_t>(image.height()), bits,
                            full_chroma ? AVIF_PIXEL_FORMAT_YUV444 : AVIF_PIXEL_FORMAT_YUV420),
            avifImageDestroy);
    coded->matrixCoefficients =
        lossless ? AVIF_MATRIX_COEFFICIENTS_IDENTITY : AVIF_MATRIX_COEFFICIENTS_BT601;
    describe(*coded, picture.metadata);
    avifRGBImage view = view_of(image, coded.get());
    view.ignoreAlpha = image.description().alpha ? AVIF_FALSE : AVIF_TRUE;
    check(avifImageRGBToYUV(coded.get(), &view));
    const auto ticks = static_cast<std::uint64_t>(std::max<std::int64_t>(1, delays[index]));
    check(avifEncoderAddImage(encoder.get(), coded.get(), ticks,
                              still ? AVIF_ADD_IMAGE_FLAG_SINGLE : AVIF_ADD_IMAGE_FLAG_NONE));
  }
  avifRWData file = AVIF_DATA_EMPTY;
  const auto free_file = own(&file, avifRWDataFree);
  check(avifEncoderFinish(encoder.get(), &file));
  clear_times({file.data, file.size}, file.data);
  return Buffer(Bytes{file.data, file.size});
}

std::string library() { return fmt::format("libavif {}", avifVersion()); }

}  // namespace
}  // namespace postfx

const postfx::Codec postfx_codec = {postfx::decode, postfx::encode, postfx::library};
