#include "image/bmp/bmp.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/simd.h"
#include "image/channels.h"
#include "image/fields.h"

namespace postfx {
namespace {

using Pixel = std::array<std::uint8_t, 4>;
using Masks = std::array<std::uint32_t, 4>;

constexpr std::size_t kFileHeader = 14;
constexpr std::size_t kOs2Header = 12;
constexpr std::size_t kPlainHeader = 40;
constexpr std::size_t kV5Header = 124;
constexpr Masks kBgra = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
constexpr double kMetresPerInch = 0.0254;

enum Compression : std::size_t { kNone, kRle8, kRle4, kMasks, kAlphaMasks = 6 };

std::size_t stride_of(int width, std::size_t bits) {
  return (static_cast<std::size_t>(width) * bits + 31) / 32 * 4;
}

std::size_t index_at(const std::uint8_t* row, std::size_t x, std::size_t bits) {
  return std::size_t{row[x * bits / 8]} >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
}

POSTFX_VECTORISED void exchange_red_and_blue(Pixel* row, int width) {
  auto* words = reinterpret_cast<std::uint32_t*>(row);
  for (int x = 0; x < width; ++x)
    words[x] = (words[x] & 0xFF00FF00) | std::rotl(words[x] & 0x00FF00FF, 16);
}

/// The header that follows the file's, with the masks and the palette.
class Bitmap {
 public:
  Bitmap(Bytes bytes, bool icon, const ImageAllocator& allocator) : bytes_(bytes) {
    const bool os2 = header() == kOs2Header;
    const auto side = [&](std::size_t i) -> std::int64_t {
      return static_cast<std::int32_t>(os2 ? number(4 + 2 * i, 2) : number(4 + 4 * i, 4));
    };
    const std::int64_t height = std::abs(side(1)) / (icon ? 2 : 1);
    allocator.check(side(0), height);
    size_ = {static_cast<int>(side(0)), static_cast<int>(height)};
    from_top_ = side(1) < 0;
    bits_ = number(os2 ? 10 : 14, 2);
    compression_ = header() >= kPlainHeader ? number(16, 4) : kNone;
    const bool known =
        compression_ == kNone
            ? bits_ == 24 || (std::has_single_bit(bits_) && bits_ <= 32)
            : (masked() ? bits_ == 16 || bits_ == 32 : run_coded() && bits_ == 8 / compression_);
    if (!known) {
      throw Error(fmt::format("its bitmap, of {} bits with compression {}, cannot be read", bits_,
                              compression_));
    }
    read_masks();
    read_palette(os2 ? 3 : 4);
  }

  [[nodiscard]] std::size_t number(std::size_t offset, std::size_t width) const {
    return little_endian_at(bytes_, offset, width);
  }
  [[nodiscard]] std::size_t header() const { return number(0, 4); }
  [[nodiscard]] std::size_t bits() const { return bits_; }
  [[nodiscard]] std::size_t palette_end() const { return palette_end_; }
  [[nodiscard]] std::size_t raster_bytes(std::size_t bits) const {
    return stride_of(size_.width, bits) * static_cast<std::size_t>(size_.height);
  }

  /// The `index`th row of the file.
  [[nodiscard]] Pixel* row(Image& image, int index) const {
    return image.row<Pixel>(from_top_ ? index : size_.height - 1 - index);
  }

  Image decode(std::size_t start, ImageAllocator& allocator) const {
    const Bytes raster = part_of(bytes_, start, run_coded() ? 0 : raster_bytes(bits_));
    Image image = allocator.allocate({.size = size_, .alpha = masks_[3] != 0});
    if (run_coded()) decode_runs(bytes_.subspan(start), image);
    for (int y = 0; y < size_.height && !run_coded(); ++y)
      decode_row(&raster[stride_of(size_.width, bits_) * static_cast<std::size_t>(y)], y, image);
    // With no mask to declare it, a fourth byte that is always 0 is padding.
    const std::span pixels(image.row<Pixel>(0), static_cast<std::size_t>(size_.area()));
    if (bits_ == 32 && !masked() &&
        std::ranges::all_of(pixels, [](const Pixel& pixel) { return pixel[3] == 0; })) {
      for (Pixel& pixel : pixels) pixel[3] = 255;
      image.set_alpha(false);
    }
    if (bits_ <= 8) image.set_grey(is_grey(image));
    return image;
  }

 private:
  [[nodiscard]] bool masked() const {
    return compression_ == kMasks || compression_ == kAlphaMasks;
  }
  [[nodiscard]] bool run_coded() const { return compression_ == kRle8 || compression_ == kRle4; }

  void read_masks() {
    masks_ = bits_ == 32 ? kBgra : Masks{0x7C00, 0x3E0, 0x1F, 0};
    palette_end_ = header();
    if (!masked()) return;
    const std::size_t count = compression_ == kAlphaMasks || header() >= kPlainHeader + 16 ? 4 : 3;
    for (std::size_t c = 0; c < 4; ++c)
      masks_[c] = c < count ? static_cast<std::uint32_t>(number(kPlainHeader + 4 * c, 4)) : 0;
    palette_end_ = std::max(header(), kPlainHeader + 4 * count);
  }

  void read_palette(std::size_t entry) {
    palette_.fill({0, 0, 0, 255});
    if (bits_ > 8) return;
    const std::size_t listed = header() >= kPlainHeader ? number(32, 4) : 0;
    const std::size_t count = std::min(listed > 0 ? listed : 1U << bits_, palette_.size());
    for (std::size_t i = 0; i < count; ++i, palette_end_ += entry) {
      const Bytes bgr = part_of(bytes_, palette_end_, entry);
      palette_[i] = {bgr[2], bgr[1], bgr[0], 255};
    }
  }

  void decode_row(const std::uint8_t* in, int y, Image& image) const {
    Pixel* out = row(image, y);
    const auto width = static_cast<std::size_t>(size_.width);
    if (bits_ <= 8) {
      for (std::size_t x = 0; x < width; ++x) out[x] = palette_[index_at(in, x, bits_)];
    } else if (bits_ == 24) {
      for (std::size_t x = 0; x < width; ++x)
        out[x] = {in[3 * x + 2], in[3 * x + 1], in[3 * x], 255};
    } else if (masks_ == kBgra && bits_ == 32) {
      std::copy_n(in, 4 * width, out->data());
      exchange_red_and_blue(out, size_.width);
    } else {
      for (std::size_t x = 0; x < width; ++x) {
        const std::uint32_t word = load_uint(in + x * bits_ / 8, bits_ / 8, Endian::kLittle);
        for (std::size_t c = 0; c < 4; ++c) {
          const std::uint64_t mask = masks_[c];
          out[x][c] = static_cast<std::uint8_t>(mask != 0 ? ((word & mask) * 255 + mask / 2) / mask
                                                : c == 3  ? 255
                                                          : 0);
        }
      }
    }
  }

  /// Pairs of a count and an index; a count of 0 starts a command. Runs may overshoot their row.
  void decode_runs(Bytes runs, Image& image) const {
    enum Command { kEndOfRow, kEnd, kSkip };
    std::fill_n(image.row<Pixel>(0), size_.area(), palette_[0]);
    const auto width = static_cast<std::size_t>(size_.width);
    std::size_t x = 0;
    for (int y = 0; y < size_.height && (y < size_.height - 1 || x < width);) {
      const auto take = [&](std::size_t count) {
        const Bytes taken = part_of(runs, 0, count);
        runs = runs.subspan(count);
        return taken;
      };
      const Bytes pair = take(2);
      if (pair[0] > 0) {
        for (std::size_t i = 0; i < pair[0] && x < width; ++i)
          row(image, y)[x++] = palette_[index_at(&pair[1], i % (8 / bits_), bits_)];
      } else if (pair[1] == kEnd) {
        return;
      } else if (pair[1] == kEndOfRow) {
        x = 0;
        ++y;
      } else if (pair[1] == kSkip) {
        const Bytes step = take(2);
        x += step[0];
        y += step[1];
      } else {
        const Bytes literal = take((pair[1] * bits_ + 15) / 16 * 2);
        for (std::size_t i = 0; i < pair[1] && x < width; ++i)
          row(image, y)[x++] = palette_[index_at(literal.data(), i, bits_)];
      }
    }
  }

  Bytes bytes_;
  Size size_;
  bool from_top_ = false;
  std::size_t bits_ = 0;
  std::size_t compression_ = kNone;
  Masks masks_{};
  std::array<Pixel, 256> palette_{};
  std::size_t palette_end_ = 0;
};

}  // namespace

Picture decode_bmp(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  const std::size_t start = little_endian_at(file, 10, 4);
  const Bytes bytes = file.subspan(kFileHeader);
  const Bitmap bitmap(bytes, false, allocator);
  Picture picture(
      bitmap.decode(start > kFileHeader ? start - kFileHeader : bitmap.palette_end(), allocator));
  const auto dpi = [&](std::size_t at) {
    return static_cast<double>(bitmap.number(at, 4)) * kMetresPerInch;
  };
  if (bitmap.header() >= kPlainHeader && dpi(24) > 0 && dpi(28) > 0)
    picture.metadata.resolution = {dpi(24), dpi(28)};
  if (bitmap.header() >= kV5Header && text_of(part_of(bytes, 56, 4)) == "DEBM")
    picture.metadata.icc = text_of(part_of(bytes, bitmap.number(112, 4), bitmap.number(116, 4)));
  return picture;
}

Image decode_icon_bitmap(Bytes bitmap, ImageAllocator& allocator) {
  const Bitmap icon(bitmap, true, allocator);
  Image image = icon.decode(icon.palette_end(), allocator);
  if (image.description().alpha) return image;
  const std::uint8_t* holes =
      part_of(bitmap, icon.palette_end() + icon.raster_bytes(icon.bits()), icon.raster_bytes(1))
          .data();
  for (int y = 0; y < image.height(); ++y, holes += stride_of(image.width(), 1)) {
    for (std::size_t x = 0; x < static_cast<std::size_t>(image.width()); ++x)
      icon.row(image, y)[x][3] = static_cast<std::uint8_t>(index_at(holes, x, 1) - 1);
  }
  image.set_alpha(true);
  return image;
}

Buffer encode_bmp(const Picture& picture, const Format& /*format*/,
                  const EncodeOptions& /*options*/) {
  const Image& image = picture.image();
  const bool alpha = image.description().alpha;
  const std::size_t stride = stride_of(image.width(), alpha ? 32 : 24);
  const std::size_t raster = stride * static_cast<std::size_t>(image.height());
  const std::size_t start = kFileHeader + (alpha ? kV5Header : kPlainHeader);
  if (start + raster > 0xFFFFFFFF) throw Error("a BMP file holds at most 4 GiB");
  Buffer file(bytes_of("BM"));
  const auto put = [&](std::size_t width, auto value) { append_little_endian(file, width, value); };
  for (const std::size_t value : {start + raster, std::size_t{0}, start, start - kFileHeader})
    put(4, value);
  put(4, image.width());
  put(4, image.height());
  put(2, 1);  // planes
  put(2, alpha ? 32 : 24);
  put(4, alpha ? kMasks : kNone);
  put(4, raster);
  const Resolution dpi = picture.metadata.resolution.value_or(Resolution{});
  for (const double value : {dpi.x, dpi.y, 0.0, 0.0}) put(4, std::llround(value / kMetresPerInch));
  if (alpha) {
    for (const std::uint32_t mask : kBgra) put(4, mask);
    file.append("BGRs");
    file.append(std::string(start - file.size(), '\0'));
  }

  std::uint8_t* out = file.extend(raster);
  Description one_row = image.description();
  one_row.size.height = 1;
  Image bgra(one_row);
  for (int y = image.height() - 1; y >= 0; --y, out += stride) {
    std::copy_n(image.row(y), image.row_bytes(), bgra.row(0));
    exchange_red_and_blue(bgra.row<Pixel>(0), image.width());
    pack_row(bgra, 0, alpha ? 4 : 3, out);
    if (!alpha) std::fill(out + 3 * std::ptrdiff_t{image.width()}, out + stride, 0);
  }
  return file;
}

}  // namespace postfx
