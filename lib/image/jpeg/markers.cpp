#include "image/jpeg/markers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/endian.h"
#include "base/error.h"
#include "image/exif.h"

namespace postfx::jpeg {
namespace {

using namespace std::string_view_literals;

constexpr int kApp1 = JPEG_APP0 + 1;
constexpr int kApp2 = JPEG_APP0 + 2;
constexpr int kApp13 = JPEG_APP0 + 13;
constexpr std::size_t kLargestMarker = 65533;
constexpr std::string_view kXmpPrefix = "http://ns.adobe.com/xap/1.0/\0"sv;
constexpr std::string_view kPhotoshopPrefix = "Photoshop 3.0\0"sv;

/// Photoshop's block holds the IPTC captions and the paths, and a thumbnail that must go.
std::string without_thumbnails(std::string_view block) {
  std::string kept(kPhotoshopPrefix);
  std::string_view rest = block.substr(kPhotoshopPrefix.size());
  while (rest.size() >= 12 && rest.starts_with("8BIM")) {
    const Bytes resource = bytes_of(rest);
    const std::size_t size_at = 6 + (resource[6] + 2U) / 2 * 2;  // after a name padded to even
    if (size_at + 4 > rest.size()) break;
    const std::size_t end =
        size_at + 4 + (std::size_t{load_uint(&resource[size_at], 4)} + 1) / 2 * 2;
    const std::uint32_t id = load_uint(&resource[4], 2);
    if (end > rest.size() + 1) break;
    if (id != 0x0409 && id != 0x040C) kept += rest.substr(0, end);
    rest.remove_prefix(std::min(end, rest.size()));
  }
  return kept;
}

void write_marker(jpeg_compress_struct& encoder, int marker, std::string_view what,
                  const std::string& data) {
  if (data.size() > kLargestMarker) {
    throw Error(fmt::format("its {} takes {} bytes and JPEG holds {}; --strip leaves it out", what,
                            data.size(), kLargestMarker));
  }
  jpeg_write_marker(&encoder, marker, bytes_of(data).data(), static_cast<unsigned>(data.size()));
}

}  // namespace

void keep_markers(jpeg_decompress_struct& decoder) {
  for (const int marker : {kApp1, kApp2, kApp13, JPEG_COM})
    jpeg_save_markers(&decoder, marker, 0xFFFF);
}

Metadata read_metadata(jpeg_decompress_struct& decoder) {
  Metadata metadata;
  for (const auto* saved = decoder.marker_list; saved != nullptr; saved = saved->next) {
    const std::string_view data = text_of({saved->data, saved->data_length});
    if (saved->marker == kApp1 && data.starts_with(kExifPrefix) && metadata.exif.empty()) {
      metadata.exif = without_exif_prefix(data);
    } else if (saved->marker == kApp1 && data.starts_with(kXmpPrefix)) {
      metadata.xmp = data.substr(kXmpPrefix.size());
    } else if (saved->marker == kApp13 && data.starts_with(kPhotoshopPrefix)) {
      metadata.native.push_back({"APP13", without_thumbnails(data)});
    } else if (saved->marker == JPEG_COM) {
      metadata.text.push_back({"Comment", std::string(data.substr(0, data.find('\0')))});
    }
  }
  JOCTET* profile = nullptr;
  unsigned size = 0;
  if (jpeg_read_icc_profile(&decoder, &profile, &size) != 0) {
    metadata.icc = text_of({profile, size});
    std::free(profile);
  }
  if (decoder.density_unit == 1 || decoder.density_unit == 2) {
    const double per_inch = decoder.density_unit == 1 ? 1 : 2.54;
    metadata.resolution = {decoder.X_density * per_inch, decoder.Y_density * per_inch};
  }
  return metadata;
}

void start_with_metadata(jpeg_compress_struct& encoder, const Metadata& metadata) {
  if (metadata.resolution) {
    const auto density = [](double dpi) {
      return static_cast<UINT16>(std::clamp(std::lround(dpi), 1L, 0xFFFFL));
    };
    encoder.density_unit = 1;
    encoder.X_density = density(metadata.resolution->x);
    encoder.Y_density = density(metadata.resolution->y);
  }
  jpeg_start_compress(&encoder, TRUE);
  if (!metadata.exif.empty())
    write_marker(encoder, kApp1, "EXIF", std::string(kExifPrefix) + metadata.exif);
  if (!metadata.xmp.empty())
    write_marker(encoder, kApp1, "XMP", std::string(kXmpPrefix) + metadata.xmp);
  if (!metadata.icc.empty()) {
    jpeg_write_icc_profile(&encoder, bytes_of(metadata.icc).data(),
                           static_cast<unsigned>(metadata.icc.size()));
  }
  for (const NativeBlock& block : metadata.native)
    write_marker(encoder, kApp13, "IPTC", block.bytes);
  for (const TextEntry& entry : metadata.text) {
    if (entry.key == "Comment") write_marker(encoder, JPEG_COM, "comment", entry.value);
  }
}

}  // namespace postfx::jpeg
