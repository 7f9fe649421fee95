#include "image/pnm/pnm.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>

#include "base/error.h"
#include "image/channels.h"
#include "image/pnm/header.h"

namespace postfx {
namespace {

using pnm::Header;
using Samples = Header::Samples;

Description describe(const Header& header) {
  const bool floats = header.samples == Samples::kFloats;
  return {.size = header.size,
          .depth = floats               ? Depth::kFloat
                   : header.white > 255 ? Depth::kUint16
                                        : Depth::kUint8,
          .grey = header.channels < 3,
          .alpha = header.channels % 2 == 0,
          .encoding = {.linear = floats}};
}

/// Fills the image from `next_sample(y, index in the row)`, scaled from the file's range to ours.
template <class Source>
void read_samples(const Header& header, Image& image, Source next_sample) {
  const auto count =
      static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(header.channels);
  const auto white = static_cast<std::uint32_t>(header.white);
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    Buffer row(count * sizeof(Sample));
    auto* samples = reinterpret_cast<Sample*>(row.data());
    for (int y = 0; y < image.height(); ++y) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t value = next_sample(static_cast<std::size_t>(y), i);
        if constexpr (std::is_floating_point_v<Sample>) {
          samples[i] = std::bit_cast<float>(value);
        } else {
          const std::uint32_t level = header.samples == Samples::kBits ? 1 - value : value;
          samples[i] = static_cast<Sample>(
              (std::min(level, white) * kFullScale<Sample> + white / 2) / white);
        }
      }
      // PFM stores its bottom row first.
      unpack_row(row.data(), header.channels, image,
                 header.samples == Samples::kFloats ? image.height() - 1 - y : y);
    }
  });
}

/// Returns the bytes that it used.
std::size_t read_text_raster(const Header& header, Bytes raster, Image& image) {
  pnm::Words words(text_of(raster));
  const std::size_t longest = header.samples == Samples::kBits ? 1 : std::string_view::npos;
  read_samples(header, image, [&](std::size_t, std::size_t) {
    return static_cast<std::uint32_t>(
        pnm::parse_count(words.next(longest), header.white, "next sample"));
  });
  return words.position();
}

std::size_t read_binary_raster(const Header& header, Bytes raster, Image& image) {
  const std::size_t stride = header.row_bytes();
  if (header.samples == Samples::kIntegers && (header.white == 255 || header.white == 65535)) {
    Buffer row(stride);
    for (int y = 0; y < image.height(); ++y) {
      std::memcpy(row.data(), &raster[static_cast<std::size_t>(y) * stride], stride);
      if (header.white > 255) swap_big_endian_16(row.data(), stride);
      unpack_row(row.data(), header.channels, image, y);
    }
  } else if (header.samples == Samples::kBits) {
    read_samples(header, image, [&](std::size_t y, std::size_t i) {
      return std::uint32_t{raster[y * stride + i / 8]} >> (7 - i % 8) & 1;
    });
  } else {
    const std::size_t width = bytes_per_pixel(image.depth()) / 4;
    read_samples(header, image, [&](std::size_t y, std::size_t i) {
      return load_uint(&raster[y * stride + i * width], width, header.order);
    });
  }
  return header.raster_bytes();
}

bool is_black_and_white(const Image& image) {
  return image.description().grey && image.depth() == Depth::kUint8 &&
         std::ranges::all_of(image.bytes(), [](std::uint8_t v) { return v == 0 || v == 255; });
}

Buffer encode_bitmap(const Image& image) {
  Buffer file(bytes_of(fmt::format("P4\n{} {}\n", image.width(), image.height())));
  const auto width = static_cast<std::size_t>(image.width());
  for (int y = 0; y < image.height(); ++y) {
    std::uint8_t* bits = file.extend((width + 7) / 8);
    std::memset(bits, 0, (width + 7) / 8);
    for (std::size_t x = 0; x < width; ++x) {
      if (image.row(y)[4 * x] == 0) bits[x / 8] |= static_cast<std::uint8_t>(0x80 >> x % 8);
    }
  }
  return file;
}

std::string header_text(const Format& format, const Image& image, int channels) {
  constexpr std::array kTupleTypes = {"", "GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"};
  const int white = image.depth() == Depth::kUint16 ? 65535 : 255;
  if (format.name == "pam") {
    return fmt::format("P7\nWIDTH {}\nHEIGHT {}\nDEPTH {}\nMAXVAL {}\nTUPLTYPE {}\nENDHDR\n",
                       image.width(), image.height(), channels, white,
                       kTupleTypes.at(static_cast<std::size_t>(channels)));
  }
  if (format.name == "pfm") {
    return fmt::format("P{}\n{} {}\n{}\n", channels == 1 ? 'f' : 'F', image.width(), image.height(),
                       std::endian::native == std::endian::little ? "-1.0" : "1.0");
  }
  return fmt::format("P{}\n{} {}\n{}\n", channels == 1 ? 5 : 6, image.width(), image.height(),
                     white);
}

}  // namespace

Picture decode_pnm(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  Picture picture;
  do {
    const std::optional<Header> header = pnm::read_header(text_of(file));
    if (!header) throw Error("the file is truncated");
    const Bytes raster = file.subspan(header->length);
    allocator.check(header->size.width, header->size.height);
    // A text raster has at least a letter for each pixel.
    const auto least =
        header->text ? static_cast<std::size_t>(header->size.area()) : header->raster_bytes();
    if (raster.size() < least) throw Error("the file is truncated");
    Image image = allocator.allocate(describe(*header));
    file = raster.subspan(header->text ? read_text_raster(*header, raster, image)
                                       : read_binary_raster(*header, raster, image));
    picture.frames.push_back({std::move(image)});
  } while (pnm::Words(text_of(file)).next().starts_with('P'));
  return picture;
}

Buffer encode_pnm(const Picture& picture, const Format& format, const EncodeOptions& options) {
  const Image& image = picture.image();
  if (options.extension == "pbm" && is_black_and_white(image)) return encode_bitmap(image);
  const int channels = options.extension == "ppm" ? 3 : image.description().channels();
  const std::size_t stride = image.row_bytes() / 4 * static_cast<std::size_t>(channels);
  Buffer file(bytes_of(header_text(format, image, channels)));
  std::uint8_t* row = file.extend(stride * static_cast<std::size_t>(image.height()));
  for (int y = 0; y < image.height(); ++y, row += stride) {
    pack_row(image, format.name == "pfm" ? image.height() - 1 - y : y, channels, row);
    if (image.depth() == Depth::kUint16) swap_big_endian_16(row, stride);
  }
  return file;
}

}  // namespace postfx
