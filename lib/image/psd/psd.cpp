#include "image/psd/psd.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "image/colour.h"
#include "image/fields.h"
#include "image/metadata/photoshop.h"

namespace postfx {
namespace {

using photoshop::find_resource;

enum Mode : std::size_t { kBitmap, kGrey, kIndexed, kRgb, kCmyk, kDuotone = 8, kLab };

/// Reads big-endian fields in order.
struct Cursor {
  Bytes rest;

  Bytes take(std::size_t count) {
    const Bytes taken = part_of(rest, 0, count);
    rest = rest.subspan(count);
    return taken;
  }
  std::size_t number(std::size_t width) {
    std::size_t value = 0;
    for (const std::uint8_t byte : take(width)) value = value << 8 | byte;
    return value;
  }
  /// What follows its own length.
  Bytes section(std::size_t width) { return take(number(width)); }
};

struct Document {
  Document(Cursor& file, const ImageAllocator& allocator) {
    file.take(4);
    large = file.number(2) == 2;
    file.take(6);
    channels = file.number(2);
    const auto height = static_cast<std::int64_t>(file.number(4));
    const auto width = static_cast<std::int64_t>(file.number(4));
    allocator.check(width, height);
    size = {static_cast<int>(width), static_cast<int>(height)};
    bits = file.number(2);
    mode = file.number(2);
    colours = mode == kCmyk ? 4 : mode == kRgb || mode == kLab ? 3 : 1;
    const bool known_depth =
        mode == kBitmap ? bits == 1
        : mode == kIndexed
            ? bits == 8
            : bits == 8 || bits == 16 || (bits == 32 && (mode == kGrey || mode == kRgb));
    if ((mode > kCmyk && mode != kDuotone && mode != kLab) || !known_depth || channels < colours) {
      throw Error(fmt::format("its colour mode, {} with {} channels of {} bits, cannot be read",
                              mode == 7 ? "multichannel" : std::to_string(mode), channels, bits));
    }
    palette = file.section(4);
    resources = text_of(file.section(4));
    read_layers({file.section(large ? 8 : 4)});
  }

  /// A further channel is transparency where the layers say so, or where it is no named selection.
  void read_layers(Cursor section) {
    const std::size_t length = large ? 8 : 4;
    const Bytes list = section.rest.size() < length ? Bytes{} : section.section(length);
    // Deep files keep their layers in tagged blocks instead.
    const auto has_block = [&](std::string_view key) {
      return text_of(section.rest).find(key) != std::string_view::npos;
    };
    layered = (list.size() >= 2 && load_uint(list.data(), 2) != 0) || has_block("8BIMLr") ||
              has_block("8B64Lr");
    const bool declared =
        (!list.empty() && list[0] >= 0x80) || has_block("8BIMMt") || has_block("8B64Mt");
    alpha = channels > colours && bits > 1 &&
            (declared || find_resource(resources, photoshop::kChannelNames).empty());
    on_white = alpha && layered && bits < 32;
  }

  bool large;
  std::size_t channels;
  Size size;
  std::size_t bits;
  std::size_t mode;
  std::size_t colours;
  Bytes palette;
  std::string_view resources;
  bool layered = false;
  bool alpha = false;
  bool on_white = false;  ///< The merged colours were blended with white by their transparency.
};

/// PackBits.
void expand_runs(Cursor runs, std::span<std::uint8_t> row) {
  while (!row.empty()) {
    const std::size_t code = runs.number(1);
    const std::size_t count = std::min(code < 128 ? code + 1 : 257 - code, row.size());
    if (code == 128) continue;
    if (code < 128) {
      std::ranges::copy(runs.take(count), row.begin());
    } else {
      std::fill_n(row.begin(), count, runs.take(1)[0]);
    }
    row = row.subspan(count);
  }
}

template <class Sample>
void store_row(const std::uint8_t* in, std::size_t bits, Sample* out, std::size_t width) {
  for (std::size_t x = 0; x < width; ++x) {
    if constexpr (std::is_floating_point_v<Sample>) {
      out[4 * x] = std::bit_cast<float>(load_uint(in + 4 * x, 4));
    } else {
      out[4 * x] = static_cast<Sample>(bits == 1 ? (in[x / 8] >> (7 - x % 8) & 1U) - 1
                                                 : load_uint(in + sizeof *out * x, sizeof *out));
    }
  }
}

/// Colours go to the first channels of `image`, and alpha to the last of `coverage`.
template <class Sample>
void read_planes(const Document& document, Cursor& file, Image& image, Image& coverage) {
  const std::size_t compression = file.number(2);
  if (compression > 1)
    throw Error("its merged picture is compressed with ZIP, which cannot be read");
  const auto width = static_cast<std::size_t>(image.width());
  const std::size_t count_bytes = document.large ? 4 : 2;
  Cursor counts{file.take(compression * document.channels * count_bytes *
                          static_cast<std::size_t>(image.height()))};
  std::vector<std::uint8_t> row((width * document.bits + 7) / 8);
  for (std::size_t plane = 0; plane < document.colours + (document.alpha ? 1 : 0); ++plane) {
    for (int y = 0; y < image.height(); ++y) {
      if (compression == 1) expand_runs({file.take(counts.number(count_bytes))}, row);
      store_row(
          compression == 1 ? row.data() : file.take(row.size()).data(), document.bits,
          plane < document.colours ? image.row<Sample>(y) + plane : coverage.row<Sample>(y) + 3,
          width);
    }
  }
}

template <class Sample>
void make_rgba(const Document& document, Image& image, const Image& coverage) {
  using Pixel = std::array<Sample, 4>;
  constexpr double kFull = kFullScale<Sample>;
  const Bytes table = part_of(document.palette, 0, document.mode == kIndexed ? 768 : 0);
  const Bytes hole = bytes_of(find_resource(document.resources, photoshop::kTransparentIndex));
  for (std::int64_t i = 0; i < document.size.area(); ++i) {
    Pixel& pixel = image.row<Pixel>(0)[i];
    if (!document.alpha && document.colours < 4) pixel[3] = kFullScale<Sample>;
    const double alpha = coverage.row<Pixel>(0)[i][3] / kFull;
    for (std::size_t c = 0; c < document.colours && document.on_white && alpha > 0; ++c) {
      const double white = document.mode == kLab && c > 0 ? kFull / 2 : kFull;
      pixel[c] = static_cast<Sample>(
          std::round(std::clamp(white + (pixel[c] - white) / alpha, 0.0, kFull)));
    }
    if (document.mode == kIndexed) {
      const auto index = static_cast<std::size_t>(pixel[0]);
      for (std::size_t c = 0; c < 3; ++c) pixel[c] = table[256 * c + index];
      if (hole.size() == 2 && index == load_uint(hole.data(), 2)) pixel[3] = 0;
    } else if (document.colours == 1) {
      pixel[1] = pixel[2] = pixel[0];
    }
  }
  if (document.mode == kIndexed && hole.size() == 2) image.set_alpha(true);
}

Metadata read_metadata(std::string_view resources) {
  Metadata metadata;
  metadata.icc = find_resource(resources, photoshop::kProfile);
  metadata.exif = find_resource(resources, photoshop::kExif);
  metadata.xmp = find_resource(resources, photoshop::kXmp);
  // The other resources describe the document's layers and windows.
  photoshop::add_iptc(metadata.photoshop, find_resource(resources, photoshop::kIptc));
  const Bytes dpi = bytes_of(find_resource(resources, photoshop::kResolution));
  if (dpi.size() >= 16 && load_uint(dpi.data(), 2) > 1 && load_uint(&dpi[8], 2) > 1)
    metadata.resolution = {load_uint(dpi.data(), 4) / 65536.0, load_uint(&dpi[8], 4) / 65536.0};
  return metadata;
}

}  // namespace

Picture decode_psd(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  Cursor cursor{file};
  const Document document(cursor, allocator);
  const std::string_view version = find_resource(document.resources, photoshop::kVersion);
  if (document.layered && version.size() > 4 && version[4] == 0) {
    throw Error("it holds layers but no merged picture; save it with Maximize Compatibility");
  }
  const Depth depth = document.bits == 32   ? Depth::kFloat
                      : document.bits == 16 ? Depth::kUint16
                                            : Depth::kUint8;
  Image image =
      allocator.allocate({document.size, depth, document.colours == 1 && document.mode != kIndexed,
                          document.alpha, Encoding{.linear = is_floating(depth)}});
  // Four inks leave no room for alpha.
  const bool crowded = document.alpha && document.colours == 4;
  Image spare = crowded ? Image(image.description()) : Image();
  Image& coverage = crowded ? spare : image;
  with_sample_type(depth, [&]<class Sample>(Sample) {
    read_planes<Sample>(document, cursor, image, coverage);
    make_rgba<Sample>(document, image, coverage);
  });
  Metadata metadata = read_metadata(document.resources);
  if (document.mode == kCmyk) convert_cmyk(image, metadata.icc, true, crowded ? &spare : nullptr);
  if (document.mode == kLab) convert_lab(image, false);
  if (document.mode >= kCmyk) metadata.icc.clear();

  Picture picture(std::move(image));
  picture.metadata = std::move(metadata);
  if (document.channels > document.colours + (document.alpha ? 1 : 0))
    picture.left_out = "further channels";
  if (document.mode == kDuotone) picture.left_out = "a duotone's inks";
  if (document.layered) picture.left_out = "layers";
  return picture;
}

}  // namespace postfx
