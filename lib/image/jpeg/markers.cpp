#include "image/jpeg/markers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.h"
#include "image/jpeg/extended_xmp.h"
#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/utf8.h"

namespace postfx::jpeg {
namespace {

using namespace std::string_view_literals;

constexpr int kApp1 = JPEG_APP0 + 1;
constexpr int kApp13 = JPEG_APP0 + 13;
constexpr int kApp15 = JPEG_APP0 + 15;
constexpr std::size_t kLargestMarker = 65533;
constexpr std::string_view kPhotoshopPrefix = "Photoshop 3.0\0"sv;

std::string type_of(int marker) { return fmt::format("APP{}", marker - JPEG_APP0); }

/// Makers' own markers, such as a drone's thermal data. Those that hold a preview go, as do the
/// ones that are tied to the old bytes: APP2 (further pictures), APP10 (a gain curve), APP11
/// (signatures) and APP14 (the colour transform).
std::vector<NativeBlock> lasting_markers(const std::vector<const jpeg_marker_struct*>& markers) {
  std::set<int> stale = {JPEG_APP0 + 2, JPEG_APP0 + 10, JPEG_APP0 + 11, JPEG_APP0 + 14};
  for (const auto* saved : markers) {
    for (const std::string_view start :
         {"\xFF\xD8\xFF\xDB", "\xFF\xD8\xFF\xE0", "\xFF\xD8\xFF\xE1"}) {
      if (text_of({saved->data, saved->data_length}).find(start) != std::string_view::npos)
        stale.insert(saved->marker);
    }
  }
  std::vector<NativeBlock> blocks;
  for (const auto* saved : markers) {
    if (stale.contains(saved->marker)) continue;
    blocks.push_back(
        {type_of(saved->marker), std::string(text_of({saved->data, saved->data_length}))});
  }
  return blocks;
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
  for (int marker = kApp1; marker <= kApp15; ++marker) jpeg_save_markers(&decoder, marker, 0xFFFF);
  jpeg_save_markers(&decoder, JPEG_COM, 0xFFFF);
}

Metadata read_metadata(jpeg_decompress_struct& decoder) {
  Metadata metadata;
  std::vector<std::string_view> more_xmp;
  std::vector<const jpeg_marker_struct*> others;
  for (const auto* saved = decoder.marker_list; saved != nullptr; saved = saved->next) {
    const std::string_view data = text_of({saved->data, saved->data_length});
    if (saved->marker == kApp1 && data.starts_with(kExifPrefix)) {
      if (metadata.exif.empty()) metadata.exif = without_exif_prefix(data);
    } else if (saved->marker == kApp1 && data.starts_with(kXmpPrefix)) {
      if (metadata.xmp.empty()) metadata.xmp = data.substr(kXmpPrefix.size());
    } else if (saved->marker == kApp1 && data.starts_with(kExtendedXmpPrefix)) {
      more_xmp.push_back(data);
    } else if (saved->marker == kApp13 && data.starts_with(kPhotoshopPrefix)) {
      metadata.photoshop += data.substr(kPhotoshopPrefix.size());
    } else if (saved->marker == JPEG_COM) {
      metadata.text.push_back({"Comment", as_utf8(data.substr(0, data.find('\0')))});
    } else {
      others.push_back(saved);
    }
  }
  metadata.xmp = joined_xmp(std::move(metadata.xmp), more_xmp);
  metadata.photoshop = photoshop::lasting_resources(metadata.photoshop);
  metadata.native = lasting_markers(others);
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
  for (const std::string& data : xmp_markers(metadata.xmp, kLargestMarker))
    write_marker(encoder, kApp1, "XMP", data);
  if (!metadata.icc.empty()) {
    jpeg_write_icc_profile(&encoder, bytes_of(metadata.icc).data(),
                           static_cast<unsigned>(metadata.icc.size()));
  }
  constexpr std::size_t kPart = kLargestMarker - kPhotoshopPrefix.size();
  for (std::size_t at = 0; at < metadata.photoshop.size(); at += kPart) {
    write_marker(encoder, kApp13, "IPTC",
                 std::string(kPhotoshopPrefix) + metadata.photoshop.substr(at, kPart));
  }
  for (const NativeBlock& block : metadata.native) {
    for (int marker = kApp1; marker <= kApp15; ++marker) {
      if (block.type == type_of(marker)) write_marker(encoder, marker, block.type, block.bytes);
    }
  }
  for (const TextEntry& entry : metadata.text) {
    if (entry.key == "Comment") write_marker(encoder, JPEG_COM, "comment", entry.value);
  }
}

}  // namespace postfx::jpeg
