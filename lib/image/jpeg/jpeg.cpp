#include "image/jpeg/jpeg.h"

#include <array>
#include <vector>

#include "base/error.h"
#include "image/colour.h"
#include "image/jpeg/markers.h"
#include "image/jpeg/trailer.h"

// jerror.h takes its settings from jpeglib.h.
#include <jerror.h>

namespace postfx {
namespace {

/// libjpeg lets its error handler leave by any route, so long as the object is then destroyed.
[[noreturn]] void throw_message(j_common_ptr codec) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  codec->err->format_message(codec, message.data());
  throw Error(message.data());
}

/// After some warnings libjpeg goes on with invented pixels. The others are untidiness that cameras
/// really produce, such as stray bytes between markers.
void judge_warning(j_common_ptr codec, int level) {
  if (level >= 0 || codec->is_decompressor == 0) return;
  auto* decoder = reinterpret_cast<j_decompress_ptr>(codec);
  switch (codec->err->msg_code) {
    case JWRN_JPEG_EOF:
      // One scan can lack just its end marker; the next case fires if it lacks data.
      if (decoder->input_scan_number == 1 && decoder->progressive_mode == 0 &&
          decoder->arith_code == 0 && decoder->comps_in_scan == decoder->num_components) {
        ++codec->err->num_warnings;
        return;
      }
      throw Error("the file is truncated");
    case JWRN_HIT_MARKER:
    case JWRN_MUST_RESYNC:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_ARITH_BAD_CODE:
      if (codec->err->num_warnings > 0) throw Error("the file is truncated");
      throw_message(codec);
    default:
      return;
  }
}

/// A libjpeg object with our error handling, destroyed at the end of its scope.
template <class State>
struct Session : State {
  jpeg_error_mgr errors{};

  Session() : State{} {
    this->err = jpeg_std_error(&errors);
    errors.error_exit = throw_message;
    errors.emit_message = judge_warning;
  }
  ~Session() { jpeg_destroy(reinterpret_cast<j_common_ptr>(this)); }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
};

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

std::vector<JSAMPROW> rows_of(const Image& image) {
  std::vector<JSAMPROW> rows;
  rows.reserve(static_cast<std::size_t>(image.height()));
  for (int y = 0; y < image.height(); ++y) rows.push_back(const_cast<JSAMPROW>(image.row(y)));
  return rows;
}

/// Where the picture ends, once its rows have been read.
std::size_t end_of_picture(const jpeg_decompress_struct& decoder, Bytes file) {
  if (decoder.err->num_warnings > 0) return file.size();  // the end marker is missing
  // The decoder may have read the marker already.
  const std::size_t read = file.size() - decoder.src->bytes_in_buffer;
  return std::min(text_of(file).find("\xFF\xD9", read - 2), file.size() - 2) + 2;
}

}  // namespace

Picture decode_jpeg(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  Session<jpeg_decompress_struct> decoder;
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, file.data(), file.size());
  jpeg::keep_markers(decoder);
  jpeg_read_header(&decoder, TRUE);

  const bool cmyk = decoder.jpeg_color_space == JCS_CMYK || decoder.jpeg_color_space == JCS_YCCK;
  decoder.out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
  Picture picture(allocator.allocate(
      {.size = {static_cast<int>(decoder.image_width), static_cast<int>(decoder.image_height)},
       .grey = decoder.jpeg_color_space == JCS_GRAYSCALE}));
  picture.lossless = false;
  picture.metadata = jpeg::read_metadata(decoder);

  jpeg_start_decompress(&decoder);
  std::vector<JSAMPROW> rows = rows_of(picture.image());
  while (decoder.output_scanline < decoder.output_height) {
    jpeg_read_scanlines(&decoder, &rows[decoder.output_scanline],
                        decoder.output_height - decoder.output_scanline);
  }
  jpeg::read_trailer(file, end_of_picture(decoder, file), picture);
  if (cmyk) {
    // Adobe's programs, and all that copy their marker, store the inks inverted.
    convert_cmyk(picture.frames.front().image, picture.metadata.icc, decoder.saw_Adobe_marker != 0);
    picture.metadata.icc.clear();
  }
  return picture;
}

Buffer encode_jpeg(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  constexpr int kFullChromaFrom = 90;
  const Image& image = picture.image();
  const int quality = options.lossy_quality();
  Destination destination(static_cast<std::size_t>(image.size().area()) / 2 + 4096);
  Session<jpeg_compress_struct> encoder;
  jpeg_create_compress(&encoder);
  encoder.dest = &destination;
  encoder.image_width = static_cast<JDIMENSION>(image.width());
  encoder.image_height = static_cast<JDIMENSION>(image.height());
  encoder.input_components = 4;
  encoder.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&encoder);
  if (image.description().grey) jpeg_set_colorspace(&encoder, JCS_GRAYSCALE);
  jpeg_set_quality(&encoder, quality, TRUE);
  if (quality >= kFullChromaFrom) {
    encoder.comp_info[0].h_samp_factor = 1;
    encoder.comp_info[0].v_samp_factor = 1;
  }
  jpeg::start_with_metadata(encoder, picture.metadata);
  jpeg_write_scanlines(&encoder, rows_of(image).data(), encoder.image_height);
  jpeg_finish_compress(&encoder);
  for (const NativeBlock& block : picture.metadata.native) {
    if (block.type == jpeg::kTrailerBlock) destination.file.append(block.bytes);
  }
  return std::move(destination.file);
}

}  // namespace postfx
