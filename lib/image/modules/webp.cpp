// WebP through libwebp. OpenImageIO 2.4 changes the colours of transparent pixels, and its
// lossless mode is not lossless.

#include <fmt/format.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/threads.h"
#include "image/channels.h"
#include "image/fields.h"
#include "image/metadata/exif.h"
#include "image/modules/module.h"

namespace postfx {
namespace {

constexpr const char* kDamaged = "the WebP data is damaged or truncated";

std::string chunk_of(const WebPDemuxer* demuxer, const char* name) {
  WebPChunkIterator chunk;
  if (WebPDemuxGetChunk(demuxer, name, 1, &chunk) == 0) return "";
  std::string bytes(text_of({chunk.chunk.bytes, chunk.chunk.size}));
  WebPDemuxReleaseChunkIterator(&chunk);
  return bytes;
}

bool is_lossless(const WebPDemuxer* demuxer) {
  constexpr int kLossless = 2;
  WebPIterator frame;
  if (WebPDemuxGetFrame(demuxer, 1, &frame) == 0) throw Error(kDamaged);
  WebPBitstreamFeatures features{};
  WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &features);
  WebPDemuxReleaseIterator(&frame);
  return features.format == kLossless;
}

Picture decode(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK) throw Error(kDamaged);
  allocator.check(features.width, features.height);
  const WebPData data{file.data(), file.size()};
  WebPAnimDecoder* opened = WebPAnimDecoderNew(&data, nullptr);  // straight RGBA, stills too
  if (opened == nullptr) throw Error(kDamaged);
  const auto decoder = own(opened, WebPAnimDecoderDelete);
  const WebPDemuxer* demuxer = WebPAnimDecoderGetDemuxer(opened);

  Picture picture;
  picture.metadata.icc = chunk_of(demuxer, "ICCP");
  picture.metadata.exif = without_exif_prefix(chunk_of(demuxer, "EXIF"));
  picture.metadata.xmp = chunk_of(demuxer, "XMP ");
  picture.plays = static_cast<int>(WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT));
  picture.lossless = is_lossless(demuxer);
  if (!is_padding(file.subspan(std::min<std::size_t>(
          file.size(), 8 + std::size_t{load_uint(&file[4], 4, Endian::kLittle)}))))
    picture.left_out = "data after the picture";
  for (int start = 0; WebPAnimDecoderHasMoreFrames(opened) != 0;) {
    std::uint8_t* pixels = nullptr;
    int end = 0;
    if (WebPAnimDecoderGetNext(opened, &pixels, &end) == 0) throw Error(kDamaged);
    Image image = allocator.allocate({.size = {features.width, features.height}});
    std::copy_n(pixels, image.bytes().size(), image.row(0));
    image.set_alpha(features.has_alpha != 0 || !is_opaque(image));
    picture.frames.push_back({std::move(image), (end - std::exchange(start, end)) / 1000.0});
  }
  return picture;
}

Buffer encode_image(const Image& image, const WebPConfig& config) {
  if (std::max(image.width(), image.height()) > WEBP_MAX_DIMENSION) {
    throw Error(fmt::format("WebP holds at most {} pixels a side", WEBP_MAX_DIMENSION));
  }
  WebPPicture pixels;
  WebPMemoryWriter writer;
  WebPPictureInit(&pixels);
  WebPMemoryWriterInit(&writer);
  const auto free_pixels = own(&pixels, WebPPictureFree);
  const auto free_writer = own(&writer, WebPMemoryWriterClear);
  pixels.use_argb = config.lossless;
  pixels.width = image.width();
  pixels.height = image.height();
  pixels.writer = WebPMemoryWrite;
  pixels.custom_ptr = &writer;
  if (WebPPictureImportRGBA(&pixels, image.row(0), static_cast<int>(image.row_bytes())) == 0 ||
      WebPEncode(&config, &pixels) == 0) {
    throw Error(
        fmt::format("WebP's encoder failed with code {}", static_cast<int>(pixels.error_code)));
  }
  return Buffer(Bytes{writer.mem, writer.size});
}

void check(WebPMuxError result) {
  if (result != WEBP_MUX_OK)
    throw Error(fmt::format("WebP's muxer failed with code {}", static_cast<int>(result)));
}

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  WebPConfig config;
  WebPConfigInit(&config);
  config.quality = static_cast<float>(options.lossy_quality());
  if (options.lossless(picture)) {
    WebPConfigLosslessPreset(&config,
                             1);  // higher efforts take many times as long for a few percent
    config.exact = 1;             // keeps the colour under zero alpha
  }

  const auto mux = own(WebPMuxNew(), WebPMuxDelete);
  std::vector<Buffer> frames(picture.frames.size());
  parallel_for(frames.size(), options.threads, [&](std::size_t index) {
    frames[index] = encode_image(picture.frames[index].image, config);
  });
  const std::vector<std::int64_t> delays = delays_of(picture, 1000);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Buffer& coded = frames[index];
    WebPMuxFrameInfo info{};
    info.bitstream = {coded.data(), coded.size()};
    info.id = WEBP_CHUNK_ANMF;
    info.duration = static_cast<int>(std::min<std::int64_t>(delays[index], 0xFFFFFF));
    info.blend_method = WEBP_MUX_NO_BLEND;
    check(picture.frames.size() > 1 ? WebPMuxPushFrame(mux.get(), &info, 1)
                                    : WebPMuxSetImage(mux.get(), &info.bitstream, 1));
  }
  if (picture.frames.size() > 1) {
    const WebPMuxAnimParams animation{0, std::min(picture.plays, 0xFFFF)};
    check(WebPMuxSetAnimationParams(mux.get(), &animation));
  }
  const auto add_chunk = [&](const char* name, const std::string& bytes) {
    const WebPData data{bytes_of(bytes).data(), bytes.size()};
    if (!bytes.empty()) check(WebPMuxSetChunk(mux.get(), name, &data, 1));
  };
  add_chunk("ICCP", picture.metadata.icc);
  add_chunk("EXIF", picture.metadata.exif);
  add_chunk("XMP ", picture.metadata.xmp);

  WebPData file{};
  const auto free_file = own(&file, WebPDataClear);
  check(WebPMuxAssemble(mux.get(), &file));
  return Buffer(Bytes{file.bytes, file.size});
}

std::string library() {
  const int version = WebPGetEncoderVersion();
  return fmt::format("libwebp {}.{}.{}", version >> 16, version >> 8 & 0xFF, version & 0xFF);
}

}  // namespace
}  // namespace postfx

const postfx::Codec postfx_codec = {postfx::decode, postfx::encode, postfx::library};
