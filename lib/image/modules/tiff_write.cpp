#include <Imath/half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/simd.h"
#include "base/text.h"
#include "base/threads.h"
#include "image/channels.h"
#include "image/modules/half.h"
#include "image/modules/tiff.h"
#include "image/png/zlib.h"

namespace postfx::tiff {
namespace {

std::size_t sample_bytes(Depth depth) {
  return depth == Depth::kHalf ? 2 : bytes_per_pixel(depth) / 4;
}

/// The horizontal predictor: each sample less the one `distance` before it.
template <class Sample>
void subtract_left(const Sample* __restrict in, Sample* __restrict out, std::size_t count,
                   std::size_t distance) {
  std::copy_n(in, distance, out);
  for (std::size_t i = distance; i < count; ++i)
    out[i] = static_cast<Sample>(in[i] - in[i - distance]);
}

/// The floating-point predictor first gathers the samples' bytes, most significant first.
template <class Bits, class Convert>
void gather_bytes(const float* samples, std::size_t count, std::uint8_t* out, Convert convert) {
  for (std::size_t i = 0; i < count; ++i) {
    const Bits bits = convert(samples[i]);
    for (std::size_t byte = 0; byte < sizeof bits; ++byte)
      out[byte * count + i] = static_cast<std::uint8_t>(bits >> (8 * (sizeof bits - 1 - byte)));
  }
}

POSTFX_VECTORISED void predict_rows(const Image& image, int top, int bottom, Endian order,
                                    Buffer& out) {
  const auto channels = static_cast<std::size_t>(image.description().channels());
  const std::size_t count = channels * static_cast<std::size_t>(image.width());
  const std::size_t bytes = count * sample_bytes(image.depth());
  Buffer packed(image.row_bytes());
  Buffer gathered(bytes);
  const auto* floats = reinterpret_cast<const float*>(packed.data());
  for (int y = top; y < bottom; ++y) {
    std::uint8_t* row = out.extend(bytes);
    pack_row(image, y, static_cast<int>(channels), packed.data());
    if (image.depth() == Depth::kUint16) {
      subtract_left(reinterpret_cast<const std::uint16_t*>(packed.data()),
                    reinterpret_cast<std::uint16_t*>(row), count, channels);
      static_assert(std::endian::native == std::endian::little);
      if (order == Endian::kBig) swap_big_endian_16(row, bytes);
      continue;
    }
    if (image.depth() == Depth::kHalf) {
      gather_bytes<std::uint16_t>(floats, count, gathered.data(),
                                  [](float sample) { return to_half(sample).bits(); });
    } else if (image.depth() == Depth::kFloat) {
      gather_bytes<std::uint32_t>(floats, count, gathered.data(), [](float sample) {
        return std::bit_cast<std::uint32_t>(sample);
      });
    }
    subtract_left((is_floating(image.depth()) ? gathered : packed).data(), row, bytes, channels);
  }
}

Buffer compress_strip(const Image& image, int top, int bottom, Endian order) {
  thread_local Buffer rows;
  rows.resize(0);
  predict_rows(image, top, bottom, order, rows);
  return png::zlib_quickly(rows.bytes());
}

void describe(const Description& image, Directory& tags) {
  const auto set = [&](std::uint16_t id, int value, int count = 1) {
    tags[id] = TagValue::of(TagValue::kShort, std::vector(static_cast<std::size_t>(count),
                                                          static_cast<std::uint32_t>(value)));
  };
  const auto side = [](int pixels) {
    return TagValue::of(TagValue::kLong, {static_cast<std::uint32_t>(pixels)});
  };
  const bool floating = is_floating(image.depth);
  tags[TIFFTAG_IMAGEWIDTH] = side(image.size.width);
  tags[TIFFTAG_IMAGELENGTH] = side(image.size.height);
  set(TIFFTAG_BITSPERSAMPLE, 8 * static_cast<int>(sample_bytes(image.depth)), image.channels());
  set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  set(TIFFTAG_PHOTOMETRIC, image.grey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  set(TIFFTAG_SAMPLESPERPIXEL, image.channels());
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_PREDICTOR, floating ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL);
  if (floating) set(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP, image.channels());
  if (image.alpha) {
    set(TIFFTAG_EXTRASAMPLES,
        image.encoding.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA);
  }
}

void add_strips(const Image& image, Endian order, int threads, TagWriter& writer, Directory& tags) {
  constexpr std::size_t kStripBytes = std::size_t{512} << 10;
  const int rows = std::min(static_cast<int>(kStripBytes / image.row_bytes()) + 1, image.height());
  std::vector<Buffer> strips(static_cast<std::size_t>(ceil_div(image.height(), rows)));
  parallel_for(strips.size(), threads, [&](std::size_t index) {
    const int top = static_cast<int>(index) * rows;
    strips[index] = compress_strip(image, top, std::min(top + rows, image.height()), order);
  });
  std::vector<std::uint32_t> offsets;
  std::vector<std::uint32_t> sizes;
  for (Buffer& strip : strips) {
    offsets.push_back(writer.add_bytes(strip.bytes()));
    sizes.push_back(static_cast<std::uint32_t>(strip.size()));
    strip = {};
  }
  tags[TIFFTAG_ROWSPERSTRIP] = TagValue::of(TagValue::kLong, {static_cast<std::uint32_t>(rows)});
  tags[TIFFTAG_STRIPOFFSETS] = TagValue::of(TagValue::kLong, offsets);
  tags[TIFFTAG_STRIPBYTECOUNTS] = TagValue::of(TagValue::kLong, sizes);
}

/// GeoTIFF's pixel scale, tie points and matrix hold for one size only.
void remove_placement(Directory& tags) {
  for (const std::uint16_t id : std::array<std::uint16_t, 3>{33550, 33922, 34264}) tags.erase(id);
}

Tags tags_of_later_page(const Metadata& metadata, std::size_t page) {
  if (page < metadata.native.size()) return read_tags(bytes_of(metadata.native[page].bytes));
  Tags tags;
  if (metadata.resolution) tags.set_resolution(*metadata.resolution);
  return tags;
}

}  // namespace

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const Metadata& metadata = picture.metadata;
  const Tags first = tags_of(metadata);
  TagWriter writer(first);
  const bool resized = !metadata.native.empty() &&
                       metadata.native.front().bytes != to_string(picture.image().size());
  for (std::size_t page = 0; page < picture.frames.size(); ++page) {
    const Image& image = picture.frames[page].image;
    Tags tags = page == 0 ? first : tags_of_later_page(metadata, page);
    if (picture.frames.size() > 1)
      tags.main[TIFFTAG_SUBFILETYPE] = TagValue::of(TagValue::kLong, {FILETYPE_PAGE});
    if (!metadata.icc.empty()) tags.main[TIFFTAG_ICCPROFILE] = {TagValue::kUndefined, metadata.icc};
    if (resized) remove_placement(tags.main);
    describe(image.description(), tags.main);
    add_strips(image, first.order, options.threads, writer, tags.main);
    writer.add_directory(std::move(tags));
  }
  return writer.finish();
}

}  // namespace postfx::tiff
