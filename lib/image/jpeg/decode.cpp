#include "image/colour.h"
#include "image/jpeg/jpeg.h"
#include "image/jpeg/session.h"
#include "image/jpeg/shrink.h"
#include "image/jpeg/trailer.h"

namespace postfx {
namespace {

/// Where the picture ends, once its rows have been read.
std::size_t end_of_picture(const jpeg_decompress_struct& decoder, Bytes file) {
  if (decoder.err->num_warnings > 0) return file.size();  // the end marker is missing
  // The decoder may have read the marker already.
  const std::size_t read = file.size() - decoder.src->bytes_in_buffer;
  return std::min(text_of(file).find("\xFF\xD9", read - 2), file.size() - 2) + 2;
}

}  // namespace

Picture decode_jpeg(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  jpeg::Session<jpeg_decompress_struct> decoder;
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, file.data(), file.size());
  jpeg::keep_markers(decoder);
  jpeg_read_header(&decoder, TRUE);

  const bool cmyk = decoder.jpeg_color_space == JCS_CMYK || decoder.jpeg_color_space == JCS_YCCK;
  decoder.out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
  Metadata metadata = jpeg::read_metadata(decoder);
  allocator.check(decoder.image_width, decoder.image_height);
  const Picture::Shrink shrink = jpeg::choose_shrink(decoder, metadata, allocator);
  jpeg_calc_output_dimensions(&decoder);
  Picture picture(allocator.allocate(
      {.size = {static_cast<int>(decoder.output_width), static_cast<int>(decoder.output_height)},
       .grey = decoder.jpeg_color_space == JCS_GRAYSCALE}));
  picture.lossless = false;
  picture.metadata = std::move(metadata);
  picture.shrink = shrink;

  jpeg_start_decompress(&decoder);
  std::vector<JSAMPROW> rows = jpeg::rows_of(picture.image());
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

}  // namespace postfx
