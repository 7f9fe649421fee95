#include <Imath/half.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "image/channels.h"
#include "image/colour.h"
#include "image/modules/tiff.h"

namespace postfx::tiff {
namespace {

/// How a page stores its samples.
struct Layout {
  explicit Layout(const File& file)
      : bits(file.field(TIFFTAG_BITSPERSAMPLE)),
        samples(file.field(TIFFTAG_SAMPLESPERPIXEL)),
        number(file.field(TIFFTAG_SAMPLEFORMAT)),
        planar(file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
    model = samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    TIFFGetField(file.get(), TIFFTAG_PHOTOMETRIC, &model);
    if (model == PHOTOMETRIC_YCBCR && !planar &&
        file.field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
      TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      model = PHOTOMETRIC_RGB;
    }
    colours = grey() || model == PHOTOMETRIC_PALETTE ? 1 : model == PHOTOMETRIC_SEPARATED ? 4 : 3;
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    // Photoshop's saved selections are extra samples of no stated kind, and not transparency. But
    // simple writers state no kind for alpha either.
    const std::uint16_t kind = count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    std::uint32_t size = 0;
    void* resources = nullptr;
    alpha = samples > colours &&
            (kind != EXTRASAMPLE_UNSPECIFIED ||
             (samples == colours + 1 &&
              TIFFGetField(file.get(), TIFFTAG_PHOTOSHOP, &size, &resources) == 0));
    premultiplied = alpha && kind == EXTRASAMPLE_ASSOCALPHA;
  }

  [[nodiscard]] bool grey() const { return model <= PHOTOMETRIC_MINISBLACK; }
  [[nodiscard]] bool floating() const { return number == SAMPLEFORMAT_IEEEFP; }
  [[nodiscard]] bool is_signed() const {
    return number == SAMPLEFORMAT_INT && model != PHOTOMETRIC_CIELAB;
  }
  /// One of the colour models that only libtiff's own 8-bit reader decodes.
  [[nodiscard]] bool exotic() const {
    return model == PHOTOMETRIC_YCBCR || model == PHOTOMETRIC_LOGL || model == PHOTOMETRIC_LOGLUV;
  }
  [[nodiscard]] Depth depth() const {
    if (floating()) return bits == 16 ? Depth::kHalf : Depth::kFloat;
    return bits > 8 ? Depth::kUint16 : Depth::kUint8;
  }

  std::size_t bits;
  int samples;
  std::uint16_t number;
  bool planar;
  std::uint16_t model;
  int colours;
  bool alpha;
  bool premultiplied;
};

void refuse_rare_forms(const File& file, const Layout& layout) {
  constexpr int kMostSamples = 256;
  const std::size_t bits = layout.bits;
  if (file.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
    throw Error("it is a volume, not a flat picture");
  if (TIFFIsCODECConfigured(file.field(TIFFTAG_COMPRESSION)) == 0)
    throw Error(fmt::format("libtiff lacks its compression, {}", file.field(TIFFTAG_COMPRESSION)));
  if (layout.exotic()) return;
  if (layout.model > PHOTOMETRIC_CIELAB || layout.model == PHOTOMETRIC_MASK ||
      layout.samples < layout.colours || layout.samples > kMostSamples ||
      (layout.colours == 4 && file.field(TIFFTAG_INKSET) == INKSET_MULTIINK)) {
    throw Error(fmt::format("its colour model (photometric {}, {} samples) cannot be read",
                            layout.model, layout.samples));
  }
  const bool integers_only = layout.model > PHOTOMETRIC_RGB;
  if (layout.number > SAMPLEFORMAT_VOID || (integers_only && (layout.floating() || bits > 16)) ||
      (layout.floating() ? bits != 16 && bits != 32 && bits != 64
                         : bits == 0 || (bits > 16 && bits != 32))) {
    throw Error(fmt::format("its {}-bit {} samples cannot be read", bits,
                            layout.number > SAMPLEFORMAT_VOID ? "complex"
                            : layout.floating()               ? "floating-point"
                                                              : "integer"));
  }
}

template <class Stored>
Stored load(const std::uint8_t* row, std::size_t index) {
  Stored value;
  std::memcpy(&value, row + index * sizeof value, sizeof value);
  return value;
}

/// Copies every `step`th sample of a row, from `first`, into one channel of `count` pixels.
template <class Sample>
void spread(const Layout& layout, const std::uint8_t* row, std::size_t first, std::size_t step,
            Sample* out, std::size_t count) {
  const auto each = [&](auto sample_at) {
    for (std::size_t x = 0; x < count; ++x)
      out[4 * x] = static_cast<Sample>(sample_at(first + x * step));
  };
  const std::size_t bits = layout.bits;
  if constexpr (std::is_floating_point_v<Sample>) {
    if (bits == 16) each([&](auto i) { return imath_half_to_float(load<std::uint16_t>(row, i)); });
    if (bits == 32) each([&](auto i) { return load<float>(row, i); });
    if (bits == 64) each([&](auto i) { return load<double>(row, i); });
  } else {
    // Signed samples move up by half their range.
    const std::uint32_t sign = layout.is_signed() ? 1U << (bits - 1) : 0;
    if (bits == 8 * sizeof(Sample))
      return each([&](auto i) { return load<Sample>(row, i) ^ sign; });
    if (bits == 32) return each([&](auto i) { return (load<std::uint32_t>(row, i) ^ sign) >> 16; });
    const std::uint32_t white = (1U << bits) - 1;
    const std::uint64_t scale = (std::uint64_t{kFullScale<Sample>} << 32) / white;
    each([&](std::size_t i) {
      const std::uint32_t window = load_uint(row + i * bits / 8, 3);
      return (((window >> (24 - bits - i * bits % 8) & white) ^ sign) * scale + (1U << 31)) >> 32;
    });
  }
}

/// A strip or a tile: its rows, and the part of the page that they cover.
struct Block {
  const std::uint8_t* rows;
  std::size_t stride;
  Rect area;
  int plane;
};

/// Colours go to the first channels of `image`, and alpha to the last of `coverage`.
void place(const Layout& layout, const Block& block, Image& image, Image& coverage) {
  const int used = layout.colours + (layout.alpha ? 1 : 0);
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const std::uint8_t* row = block.rows;
    for (int y = block.area.top; y < block.area.bottom; ++y, row += block.stride) {
      for (int sample = 0; sample < used; ++sample) {
        if (layout.planar && sample != block.plane) continue;
        Sample* out =
            sample < layout.colours ? image.row<Sample>(y) + sample : coverage.row<Sample>(y) + 3;
        spread(layout, row, static_cast<std::size_t>(layout.planar ? 0 : sample),
               static_cast<std::size_t>(layout.planar ? 1 : layout.samples),
               out + 4 * block.area.left, static_cast<std::size_t>(block.area.size().width));
      }
    }
  });
}

Size block_size(const File& file, Size page, const ImageAllocator& allocator) {
  if (TIFFIsTiled(file.get()) == 0) {
    const std::int64_t rows = file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP);
    return {page.width, static_cast<int>(std::clamp<std::int64_t>(rows, 1, page.height))};
  }
  const auto width = file.field<std::uint32_t>(TIFFTAG_TILEWIDTH);
  const auto height = file.field<std::uint32_t>(TIFFTAG_TILELENGTH);
  allocator.check(width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

void read_blocks(File& file, const Layout& layout, Size size,
                 const std::function<void(const Block&)>& take) {
  const bool tiled = TIFFIsTiled(file.get()) != 0;
  const Size page{static_cast<int>(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
                  static_cast<int>(file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH))};
  const auto samples = static_cast<std::size_t>(layout.planar ? 1 : layout.samples);
  const std::size_t stride = (static_cast<std::size_t>(size.width) * samples * layout.bits + 7) / 8;
  Buffer rows(stride * static_cast<std::size_t>(size.height));
  std::uint32_t index = 0;
  for (int plane = 0; plane < (layout.planar ? layout.samples : 1); ++plane) {
    for (int top = 0; top < page.height; top += size.height) {
      for (int left = 0; left < page.width; left += size.width, ++index) {
        const Rect area{left, top, std::min(left + size.width, page.width),
                        std::min(top + size.height, page.height)};
        const auto wanted =
            static_cast<tmsize_t>(stride) * (tiled ? size.height : area.size().height);
        // The fax decoders stop quietly at an early end of page, which leaves the rest blank.
        if (layout.bits == 1) std::memset(rows.data(), 0, rows.size());
        const auto read = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        file.check_pixels(read(file.get(), index, rows.data(), wanted) == wanted);
        take({rows.data(), stride, area, plane});
      }
    }
  }
}

template <class Sample>
std::span<std::array<Sample, 4>> pixels_of(Image& image) {
  return {image.row<std::array<Sample, 4>>(0), static_cast<std::size_t>(image.size().area())};
}

template <class Sample>
void apply_palette(const File& file, std::size_t bits, Image& image) {
  std::array<std::uint16_t*, 3> table{};
  if (TIFFGetField(file.get(), TIFFTAG_COLORMAP, &table[0], &table[1], &table[2]) == 0)
    throw Error("it has no palette");
  const std::uint32_t last = (1U << bits) - 1;
  // Entries run to 65535, but some programs fill only the low byte, and some only the high.
  std::uint32_t used_bits = 0;
  for (const std::uint16_t* entries : table)
    used_bits = std::accumulate(entries, entries + last + 1, used_bits, std::bit_or{});
  const std::uint32_t white = used_bits <= 0xFF ? 0xFF : (used_bits & 0xFF) == 0 ? 0xFF00 : 0xFFFF;
  constexpr std::uint32_t kFull = kFullScale<Sample>;
  for (auto& pixel : pixels_of<Sample>(image)) {
    const std::uint32_t index = (pixel[0] * last + kFull / 2) / kFull;
    for (std::size_t c = 0; c < 3; ++c) {
      pixel[c] = static_cast<Sample>((table[c][index] * kFull + white / 2) / white);
    }
  }
  if (is_grey(image)) image.set_grey(true);
}

/// Turns the channels that `place` filled into RGBA.
template <class Sample>
void finish(const File& file, const Layout& layout, Image& image, Image& coverage,
            const std::string& icc) {
  constexpr Sample kFull = kFullScale<Sample>;
  const auto pixels = pixels_of<Sample>(image);
  if (layout.grey()) {
    const bool negative = layout.model == PHOTOMETRIC_MINISWHITE;
    for (auto& pixel : pixels)
      pixel[0] = pixel[1] = pixel[2] = static_cast<Sample>(negative ? kFull - pixel[0] : pixel[0]);
  }
  if constexpr (std::is_integral_v<Sample>) {
    if (layout.model == PHOTOMETRIC_PALETTE) apply_palette<Sample>(file, layout.bits, image);
    if (layout.model == PHOTOMETRIC_CIELAB) convert_lab(image, true);
  }
  if (layout.model == PHOTOMETRIC_SEPARATED) {
    convert_cmyk(image, icc, false, layout.alpha ? &coverage : nullptr);
  } else if (!layout.alpha) {
    for (auto& pixel : pixels) pixel[3] = kFull;
  }
}

void read_exotic(File& file, Image& image) {
  // Asking for the stored orientation leaves the rows as they are, to be turned with all others.
  file.check_pixels(TIFFReadRGBAImageOriented(file.get(), static_cast<std::uint32_t>(image.width()),
                                              static_cast<std::uint32_t>(image.height()),
                                              image.row<std::uint32_t>(0),
                                              file.field(TIFFTAG_ORIENTATION), 1) != 0);
}

}  // namespace

Image read_page(File& file, ImageAllocator& allocator, std::string& icc, std::string& left_out) {
  const Layout layout(file);
  const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  allocator.check(width, height);
  refuse_rare_forms(file, layout);
  const Size size{static_cast<int>(width), static_cast<int>(height)};
  const Size block = block_size(file, size, allocator);
  file.forget_complaints();
  if (layout.samples > layout.colours + (layout.alpha && !layout.exotic() ? 1 : 0))
    left_out = "further channels";
  if (layout.exotic()) {
    Image image = allocator.allocate({.size = size});
    if (layout.model != PHOTOMETRIC_YCBCR) left_out = "LogLuv's range of light";
    read_exotic(file, image);
    return image;
  }
  const bool is_signed = layout.is_signed();
  if (is_signed || layout.bits > (layout.floating() ? 32U : 16U))
    left_out = fmt::format("{}{}-bit samples", is_signed ? "signed " : "", layout.bits);

  Image image = allocator.allocate({size, layout.depth(), layout.grey(), layout.alpha,
                                    Encoding{layout.floating(), layout.premultiplied}});
  const bool plain = (layout.model == PHOTOMETRIC_MINISBLACK || layout.model == PHOTOMETRIC_RGB) &&
                     !layout.planar && !is_signed && block.width == size.width &&
                     layout.samples == image.description().channels() &&
                     layout.bits == 2 * bytes_per_pixel(image.depth());
  if (plain) {
    read_blocks(file, layout, block, [&](const Block& strip) {
      const std::uint8_t* row = strip.rows;
      for (int y = strip.area.top; y < strip.area.bottom; ++y, row += strip.stride)
        unpack_row(row, layout.samples, image, y);
    });
    return image;
  }
  // Four inks leave no room for alpha.
  const bool crowded = layout.alpha && layout.colours == 4;
  Image spare = crowded ? Image(image.description()) : Image();
  Image& coverage = crowded ? spare : image;
  read_blocks(file, layout, block,
              [&](const Block& part) { place(layout, part, image, coverage); });
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    finish<Sample>(file, layout, image, coverage, icc);
  });
  if (layout.model >= PHOTOMETRIC_SEPARATED) icc.clear();
  return image;
}

}  // namespace postfx::tiff
