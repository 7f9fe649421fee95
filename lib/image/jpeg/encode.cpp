#include <span>

#include "base/endian.h"
#include "base/threads.h"
#include "image/jpeg/jpeg.h"
#include "image/jpeg/session.h"
#include "image/jpeg/trailer.h"

namespace postfx {
namespace {

/// A larger picture is coded in strips, side by side, with restart markers between them.
constexpr std::int64_t kMostPixelsInOne = 4'000'000;
/// Keeps a strip's blocks within what a restart interval can count.
constexpr int kStripPixels = 1 << 20;
constexpr int kBlockRows = 16;

/// Compresses into a Buffer.
struct Destination : jpeg_destination_mgr {
  Buffer file;

  explicit Destination(std::size_t expected) : jpeg_destination_mgr{}, file(expected) {
    next_output_byte = file.data();
    free_in_buffer = file.size();
    init_destination = [](j_compress_ptr) {};
    empty_output_buffer = [](j_compress_ptr encoder) -> boolean {
      auto& self = *static_cast<Destination*>(encoder->dest);
      self.free_in_buffer = self.file.size();
      self.next_output_byte = self.file.extend(self.free_in_buffer);
      return TRUE;
    };
    term_destination = [](j_compress_ptr encoder) {
      auto& self = *static_cast<Destination*>(encoder->dest);
      self.file.resize(self.file.size() - self.free_in_buffer);
    };
  }
};

/// A whole file of these rows.
Buffer encode_strip(const Image& image, std::span<JSAMPROW> rows, const Metadata& metadata,
                    int quality, bool restarts) {
  constexpr int kFullChromaFrom = 90;
  Destination destination(rows.size() * static_cast<std::size_t>(image.width()) / 2 + 4096);
  jpeg::Session<jpeg_compress_struct> encoder;
  jpeg_create_compress(&encoder);
  encoder.dest = &destination;
  encoder.image_width = static_cast<JDIMENSION>(image.width());
  encoder.image_height = static_cast<JDIMENSION>(rows.size());
  encoder.input_components = 4;
  encoder.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&encoder);
  if (image.description().grey) jpeg_set_colorspace(&encoder, JCS_GRAYSCALE);
  jpeg_set_quality(&encoder, quality, TRUE);
  if (quality >= kFullChromaFrom) {
    encoder.comp_info[0].h_samp_factor = 1;
    encoder.comp_info[0].v_samp_factor = 1;
  }
  if (restarts)
    encoder.restart_in_rows =
        static_cast<int>(rows.size()) / (DCTSIZE * encoder.comp_info[0].v_samp_factor);
  jpeg::start_with_metadata(encoder, metadata);
  jpeg_write_scanlines(&encoder, rows.data(), encoder.image_height);
  jpeg_finish_compress(&encoder);
  return std::move(destination.file);
}

/// Where the segment with this marker starts and ends, in a header that libjpeg wrote.
std::pair<std::size_t, std::size_t> segment_of(const Buffer& file, std::uint8_t marker) {
  for (std::size_t start = 2;;) {
    const std::size_t end = start + 2 + load_uint(file.data() + start + 2, 2);
    if (file.data()[start + 1] == marker) return {start, end};
    start = end;
  }
}

// All strips use the standard tables, so their coded data can follow one header.
Buffer joined(std::vector<Buffer> strips, int height) {
  constexpr std::uint8_t kFrame = 0xC0;
  constexpr std::uint8_t kScan = 0xDA;
  Buffer file = std::move(strips.front());
  store_uint(file.data() + segment_of(file, kFrame).first + 5, 2,
             static_cast<std::uint32_t>(height));
  for (std::size_t i = 1; i < strips.size(); ++i) {
    file.data()[file.size() - 1] =
        static_cast<std::uint8_t>(JPEG_RST0 + (i - 1) % 8);  // was the end marker
    file.append(strips[i].bytes().subspan(segment_of(strips[i], kScan).second));
  }
  return file;
}

}  // namespace

Buffer encode_jpeg(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const Image& image = picture.image();
  std::vector<JSAMPROW> rows = jpeg::rows_of(image);
  const bool in_one =
      image.size().area() <= kMostPixelsInOne || image.height() > JPEG_MAX_DIMENSION;
  const auto strip_rows =
      in_one ? rows.size()
             : static_cast<std::size_t>(std::max(kStripPixels / image.width() / kBlockRows, 1) *
                                        kBlockRows);
  std::vector<Buffer> strips((rows.size() + strip_rows - 1) / strip_rows);
  const Metadata none;
  parallel_for(strips.size(), options.threads, [&](std::size_t i) {
    const std::span part =
        std::span(rows).subspan(i * strip_rows, std::min(strip_rows, rows.size() - i * strip_rows));
    strips[i] = encode_strip(image, part, i == 0 ? picture.metadata : none, options.lossy_quality(),
                             i == 0 && !in_one);
  });
  Buffer file = joined(std::move(strips), image.height());
  for (const NativeBlock& block : picture.metadata.native) {
    if (block.type == jpeg::kTrailerBlock) file.append(block.bytes);
  }
  return file;
}

}  // namespace postfx
