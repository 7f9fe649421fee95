#include "image/jpeg/session.h"

#include <array>

#include "base/error.h"

// jerror.h takes its settings from jpeglib.h.
#include <jerror.h>

namespace postfx::jpeg {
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

}  // namespace

jpeg_error_mgr* throwing(jpeg_error_mgr& errors) {
  jpeg_std_error(&errors);
  errors.error_exit = throw_message;
  errors.emit_message = judge_warning;
  return &errors;
}

std::vector<JSAMPROW> rows_of(const Image& image) {
  std::vector<JSAMPROW> rows;
  rows.reserve(static_cast<std::size_t>(image.height()));
  for (int y = 0; y < image.height(); ++y) rows.push_back(const_cast<JSAMPROW>(image.row(y)));
  return rows;
}

}  // namespace postfx::jpeg
