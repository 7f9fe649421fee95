#include "base/threads.h"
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

bool is_cmyk(const jpeg_decompress_struct& decoder) {
  return decoder.jpeg_color_space == JCS_CMYK || decoder.jpeg_color_space == JCS_YCCK;
}

void read_header(jpeg_decompress_struct& decoder, Bytes file) {
  jpeg_create_decompress(&decoder);
  jpeg_mem_src(&decoder, file.data(), file.size());
  jpeg::keep_markers(decoder);
  jpeg_read_header(&decoder, TRUE);
  decoder.out_color_space = is_cmyk(decoder) ? JCS_CMYK : JCS_EXT_RGBA;
}

void read_rows(jpeg_decompress_struct& decoder, const Image& image, JDIMENSION top,
               JDIMENSION bottom) {
  std::vector<JSAMPROW> rows = jpeg::rows_of(image);
  jpeg_start_decompress(&decoder);
  if (top > 0) jpeg_skip_scanlines(&decoder, top);
  while (decoder.output_scanline < bottom)
    jpeg_read_scanlines(&decoder, &rows[decoder.output_scanline], bottom - decoder.output_scanline);
}

/// Bands are decoded side by side, and `decoder` takes the last. To reach its band, each must still
/// undo the entropy coding of all above, which is half the work, so each is half as tall as the one
/// before.
void read_in_bands(jpeg_decompress_struct& decoder, Bytes file, const Image& image, int threads) {
  constexpr std::int64_t kMostPixelsInOne = 4'000'000;
  constexpr int kMostBands = 4;
  constexpr JDIMENSION kWholeBlocks = 32;
  const bool in_one = image.size().area() <= kMostPixelsInOne ||
                      jpeg_has_multiple_scans(&decoder) != 0 ||
                      decoder.scale_num != decoder.scale_denom;
  const auto bands =
      static_cast<std::size_t>(in_one ? 1 : std::min({threads, available_cores(), kMostBands}));
  const JDIMENSION shares = (1U << bands) - 1;
  std::vector<JDIMENSION> tops;
  for (JDIMENSION left = shares; left > 0; left /= 2)
    tops.push_back(decoder.output_height * (shares - left) / shares / kWholeBlocks * kWholeBlocks);
  parallel_for(bands, threads, [&](std::size_t band) {
    if (band + 1 == bands) return read_rows(decoder, image, tops[band], decoder.output_height);
    jpeg::Session<jpeg_decompress_struct> helper;
    read_header(helper, file);
    read_rows(helper, image, tops[band], tops[band + 1]);
  });
}

}  // namespace

Picture decode_jpeg(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  jpeg::Session<jpeg_decompress_struct> decoder;
  read_header(decoder, file);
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

  read_in_bands(decoder, file, picture.image(), allocator.threads);
  jpeg::read_trailer(file, end_of_picture(decoder, file), picture);
  if (is_cmyk(decoder)) {
    // Adobe's programs, and all that copy their marker, store the inks inverted.
    convert_cmyk(picture.frames.front().image, picture.metadata.icc, decoder.saw_Adobe_marker != 0);
    picture.metadata.icc.clear();
  }
  return picture;
}

}  // namespace postfx
