#include "image/ico/ico.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/endian.h"
#include "base/error.h"
#include "image/png/png.h"

namespace postfx {
namespace {

constexpr std::size_t kHeaderBytes = 6;
constexpr std::size_t kEntryBytes = 16;
constexpr int kLongestSide = 256;

Bytes part_of(Bytes bytes, std::size_t offset, std::size_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) throw Error("the file is truncated");
  return bytes.subspan(offset, length);
}

std::size_t number(Bytes bytes, std::size_t offset, std::size_t width) {
  return load_uint(part_of(bytes, offset, width).data(), width, Endian::kLittle);
}

/// Rows of pixels of some bits each, padded to four bytes.
struct Raster {
  Raster(Bytes bitmap, std::size_t offset, Size size, std::size_t pixel_bits)
      : bits(pixel_bits),
        stride((static_cast<std::size_t>(size.width) * bits + 31) / 32 * 4),
        bytes(part_of(bitmap, offset, stride * static_cast<std::size_t>(size.height))) {}

  [[nodiscard]] Bytes pixel(std::size_t x, std::size_t y) const {
    return bytes.subspan(y * stride + x * bits / 8);
  }
  [[nodiscard]] std::size_t index(std::size_t x, std::size_t y) const {
    return std::size_t{pixel(x, y)[0]} >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
  }

  std::size_t bits;
  std::size_t stride;
  Bytes bytes;
};

/// A BMP without its file header: a palette, the rows from the bottom, then a mask of holes.
Image decode_bitmap(Bytes bitmap, ImageAllocator& allocator) {
  const std::size_t bits = number(bitmap, 14, 2);
  if (number(bitmap, 16, 4) != 0 ||
      (bits != 1 && bits != 4 && bits != 8 && bits != 24 && bits != 32)) {
    throw Error(fmt::format("its bitmap is compressed or has {} bits, which cannot be read", bits));
  }
  const Size size{static_cast<int>(number(bitmap, 4, 2)),
                  static_cast<int>(number(bitmap, 8, 2) / 2)};
  const std::size_t listed = number(bitmap, 32, 4);
  const std::size_t colours = bits > 8 ? 0 : listed > 0 ? listed : std::size_t{1} << bits;
  const Bytes palette = part_of(bitmap, number(bitmap, 0, 4), 4 * colours);
  const std::size_t start = number(bitmap, 0, 4) + palette.size();
  const Raster raster(bitmap, start, size, bits);
  const Raster mask(bitmap, start + raster.bytes.size(), bits == 32 ? Size{} : size, 1);

  Image image = allocator.allocate({.size = size, .alpha = true});
  for (std::size_t y = 0; y < static_cast<std::size_t>(size.height); ++y) {
    auto* row = image.row<std::array<std::uint8_t, 4>>(size.height - 1 - static_cast<int>(y));
    for (std::size_t x = 0; x < static_cast<std::size_t>(size.width); ++x) {
      const Bytes bgr = bits > 8 ? raster.pixel(x, y) : part_of(palette, 4 * raster.index(x, y), 4);
      row[x] = {bgr[2], bgr[1], bgr[0],
                bits == 32 ? bgr[3] : static_cast<std::uint8_t>(mask.index(x, y) - 1)};
    }
  }
  return image;
}

}  // namespace

Picture decode_ico(Bytes file, const Format& format, ImageAllocator& allocator) {
  const std::size_t count = number(file, 4, 2);
  if (number(file, 0, 4) != 0x10000 || count == 0) throw Error("it is not an icon file");
  std::vector<Bytes> entries;
  entries.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    entries.push_back(part_of(file, kHeaderBytes + i * kEntryBytes, kEntryBytes));
  const Bytes best = std::ranges::max(entries, {}, [](Bytes entry) {
    return std::pair{entry[0] == 0 ? kLongestSide : entry[0], number(entry, 6, 2)};  // width, bits
  });
  const Bytes icon = part_of(file, number(best, 12, 4), number(best, 8, 4));
  Picture picture = text_of(icon).starts_with("\x89PNG") ? decode_png(icon, format, allocator)
                                                         : Picture(decode_bitmap(icon, allocator));
  if (count > 1) picture.left_out = "smaller icons";
  return picture;
}

Buffer encode_ico(const Picture& picture, const Format& format, const EncodeOptions& options) {
  Picture icon(picture.image().copy());
  icon.frames.front().image.set_alpha(true);  // Windows wants RGBA
  const auto [width, height] = picture.image().size();
  if (std::max(width, height) > kLongestSide)
    throw Error("an icon holds at most 256 pixels a side");
  const Buffer png = encode_png(icon, format, options);

  Buffer file;
  const auto put = [&](std::size_t bytes, auto value) {
    store_uint(file.extend(bytes), bytes, static_cast<std::uint32_t>(value), Endian::kLittle);
  };
  put(4, 0x10000);  // an icon, not a cursor
  put(2, 1);
  put(1, width);  // 256 becomes 0, as the format has it
  put(1, height);
  put(4, 0x10000);  // no palette, one plane
  put(2, 32);
  put(4, png.size());
  put(4, kHeaderBytes + kEntryBytes);
  file.append(png.bytes());
  return file;
}

}  // namespace postfx
