#include "image/png/raster.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.h"
#include "image/channels.h"
#include "image/png/filters.h"
#include "image/png/zlib.h"

namespace postfx::png {
namespace {

/// What scales a sample of fewer than eight bits to 0..255.
unsigned widening(std::size_t bits) { return bits < 8 ? 255U / ((1U << bits) - 1) : 1; }

void read_header(const Chunk& header, Layout& layout) {
  constexpr std::array<std::size_t, 7> kChannelsOfType = {1, 0, 3, 1, 2, 0, 4};
  constexpr std::uint32_t kLargest = 0x7FFFFFFF;
  layout.size = {static_cast<int>(std::min(header.number(0, 4), kLargest)),
                 static_cast<int>(std::min(header.number(4, 4), kLargest))};
  layout.bits = header.number(8, 1);
  const std::uint32_t type = header.number(9, 1);
  layout.channels = type < kChannelsOfType.size() ? kChannelsOfType[type] : 0;
  layout.indexed = type == 3;
  layout.interlaced = header.number(12, 1) == 1;
  if (layout.channels == 0 || !std::has_single_bit(layout.bits) ||
      layout.bits > (layout.indexed ? 8 : 16) || (layout.channels > 1 && layout.bits < 8)) {
    throw Error(fmt::format("PNG has no colour type {} of {} bits", type, layout.bits));
  }
  if (header.number(10, 2) != 0 || header.number(12, 1) > 1) {
    throw Error("its compression, filter or interlace method is unknown");
  }
}

void read_transparency(const Chunk& chunk, Layout& layout) {
  if (layout.indexed) {
    for (std::size_t i = 0; i < std::min(chunk.data.size(), layout.palette.size()); ++i) {
      layout.palette[i][3] = chunk.data[i];
    }
    layout.palette_has_alpha = true;
  } else if (layout.channels % 2 == 1) {
    std::array<std::uint16_t, 3> key{};
    for (std::size_t c = 0; c < 3; ++c) {
      const std::uint32_t sample = chunk.number(2 * (c % layout.channels), 2);
      key[c] =
          static_cast<std::uint16_t>((sample & ((1U << layout.bits) - 1)) * widening(layout.bits));
    }
    layout.colour_key = key;
  }
}

/// Turns restored rows of the file into rows of an Image.
class RowExpander {
 public:
  RowExpander(const Layout& layout, std::size_t row_bytes) : layout_(layout), swapped_(row_bytes) {
    if (layout.indexed) {
      // Browsers show an index past the palette as black.
      table_ = layout.palette;
      table_.resize(256, {0, 0, 0, 255});
    } else if (layout.bits < 8) {
      for (unsigned level = 0; level < 1U << layout.bits; ++level) {
        const auto grey = static_cast<std::uint8_t>(level * widening(layout.bits));
        table_.push_back({grey, grey, grey, 255});
      }
    }
  }

  void expand(const std::uint8_t* row, Image& image, int y) {
    if (!table_.empty()) {
      look_up(row, image.row(y), static_cast<std::size_t>(image.width()));
    } else {
      if (layout_.bits == 16) {
        std::memcpy(swapped_.data(), row, swapped_.size());
        swap_big_endian_16(swapped_.data(), swapped_.size());
        row = swapped_.data();
      }
      unpack_row(row, static_cast<int>(layout_.channels), image, y);
    }
    if (!layout_.colour_key) return;
    if (layout_.bits == 16) {
      apply_key(image.row<std::uint16_t>(y), image.width(), *layout_.colour_key);
    } else {
      apply_key(image.row(y), image.width(), *layout_.colour_key);
    }
  }

 private:
  void look_up(const std::uint8_t* row, std::uint8_t* out, std::size_t width) const {
    const std::size_t bits = layout_.bits;
    for (std::size_t x = 0; x < width; ++x) {
      const unsigned byte = row[x * bits / 8];
      std::memcpy(out + 4 * x, &table_[byte >> (8 - bits - x * bits % 8) & ((1U << bits) - 1)], 4);
    }
  }

  template <class Sample>
  static void apply_key(Sample* rgba, int width, const std::array<std::uint16_t, 3>& key) {
    for (int x = 0; x < width; ++x, rgba += 4) {
      if (std::equal(key.begin(), key.end(), rgba)) rgba[3] = 0;
    }
  }

  const Layout& layout_;
  std::vector<std::array<std::uint8_t, 4>> table_;
  Buffer swapped_;
};

void decode_rows(const Layout& layout, Inflater& inflater, Image& image) {
  // Enough rows at a time to keep the inflater in its fast loop, few enough to stay in cache.
  constexpr std::size_t kBatchBytes = std::size_t{256} << 10;
  const std::size_t pixel_bits = layout.bits * layout.channels;
  const std::size_t row_bytes = (static_cast<std::size_t>(image.width()) * pixel_bits + 7) / 8;
  const int batch_rows =
      std::min(image.height(), static_cast<int>(kBatchBytes / (row_bytes + 1)) + 1);
  Buffer batch(static_cast<std::size_t>(batch_rows) * (row_bytes + 1));
  Buffer above(row_bytes);
  Buffer row(row_bytes);
  std::memset(above.data(), 0, row_bytes);
  RowExpander expander(layout, row_bytes);

  for (int top = 0; top < image.height(); top += batch_rows) {
    const int rows = std::min(batch_rows, image.height() - top);
    const std::size_t wanted = static_cast<std::size_t>(rows) * (row_bytes + 1);
    if (inflater.read(batch.data(), wanted) < wanted) throw Error("its pixel data ends early");
    const std::uint8_t* line = batch.data();
    for (int y = top; y < top + rows; ++y, line += row_bytes + 1) {
      const auto filter = static_cast<Filter>(line[0]);
      if (filter > Filter::kPaeth) throw Error(fmt::format("row {} has an unknown filter", y));
      unfilter(filter, line + 1, above.data(), row.data(), row_bytes, (pixel_bits + 7) / 8);
      expander.expand(row.data(), image, y);
      std::swap(row, above);
    }
  }
}

/// Adam7: seven small pictures, each a grid of the whole one's pixels.
void decode_interlaced(const Layout& layout, Inflater& inflater, Image& image) {
  struct Grid {
    Point first;
    Point step;
  };
  constexpr std::array<Grid, 7> kGrids = {{{{0, 0}, {8, 8}},
                                           {{4, 0}, {8, 8}},
                                           {{0, 4}, {4, 8}},
                                           {{2, 0}, {4, 4}},
                                           {{0, 2}, {2, 4}},
                                           {{1, 0}, {2, 2}},
                                           {{0, 1}, {1, 2}}}};
  const std::size_t pixel = bytes_per_pixel(image.depth());
  for (const auto& [first, step] : kGrids) {
    Description description = image.description();
    description.size = {ceil_div(image.width() - first.x, step.x),
                        ceil_div(image.height() - first.y, step.y)};
    if (description.size.width <= 0 || description.size.height <= 0) continue;
    Image part(description);
    decode_rows(layout, inflater, part);
    for (int y = 0; y < part.height(); ++y) {
      for (int x = 0; x < part.width(); ++x) {
        std::memcpy(image.row(first.y + y * step.y) +
                        static_cast<std::size_t>(first.x + x * step.x) * pixel,
                    part.row(y) + static_cast<std::size_t>(x) * pixel, pixel);
      }
    }
  }
}

}  // namespace

Layout Layout::read(std::span<const Chunk> chunks) {
  if (!chunks.empty() && chunks.front().type == "CgBI") {
    throw Error("it is Apple's CgBI variant of PNG, from an iOS bundle, which cannot be read");
  }
  if (chunks.empty() || chunks.front().type != "IHDR") throw Error("it has no IHDR chunk");
  Layout layout;
  read_header(chunks.front(), layout);
  for (const Chunk& chunk : chunks.subspan(1)) {
    if (chunk.type == "PLTE") {
      for (Bytes rest = chunk.data; rest.size() >= 3; rest = rest.subspan(3)) {
        layout.palette.push_back({rest[0], rest[1], rest[2], 255});
      }
    } else if (chunk.type == "tRNS") {
      read_transparency(chunk, layout);
    } else if (!chunk.ancillary() && chunk.type != "IDAT") {
      throw Error(fmt::format("it needs a chunk that postfx does not know, {}", chunk.type));
    }
  }
  if (layout.indexed && layout.palette.empty()) throw Error("its palette is missing");
  return layout;
}

Description Layout::description() const {
  return {.size = size,
          .depth = bits == 16 ? Depth::kUint16 : Depth::kUint8,
          .grey = channels < 3 && !indexed,
          .alpha = channels % 2 == 0 || palette_has_alpha || colour_key.has_value()};
}

void decode_raster(const Layout& layout, std::span<const Bytes> data, Image& image) {
  if (data.empty()) throw Error("it holds no pixel data");
  Inflater inflater(data);
  if (layout.interlaced) {
    decode_interlaced(layout, inflater, image);
  } else {
    decode_rows(layout, inflater, image);
  }
  std::uint8_t surplus = 0;
  inflater.read(&surplus, 1);  // reaches the stream's checksum
}

}  // namespace postfx::png
