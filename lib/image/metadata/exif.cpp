#include "image/metadata/exif.h"

#include <algorithm>

#include "base/endian.h"
#include "image/metadata/xmp.h"

namespace postfx {
namespace {

enum Tag : std::uint32_t {
  kStripOffsets = 0x0111,
  kOrientation = 0x0112,
  kStripByteCounts = 0x0117,
  kXResolution = 0x011A,
  kYResolution = 0x011B,
  kResolutionUnit = 0x0128,
  kThumbnailOffset = 0x0201,
  kThumbnailLength = 0x0202,
  kExifDirectory = 0x8769,
  kPixelWidth = 0xA002,
  kPixelHeight = 0xA003,
};

/// TIFF's directories: a count, entries of (tag, type, count, value), and the next one's offset.
/// Offset 0 stands for what is absent, and reads outside the block give 0.
class Tiff {
 public:
  static constexpr std::size_t kEntry = 12;

  explicit Tiff(const std::string& block)
      : block_(block), order_(block.starts_with("II") ? Endian::kLittle : Endian::kBig) {}

  [[nodiscard]] std::uint32_t read(std::size_t at, std::size_t width) const {
    if (at == 0 || at + width > block_.size()) return 0;
    return load_uint(&bytes_of(block_)[at], width, order_);
  }

  [[nodiscard]] std::size_t first_directory() const { return read(4, 4); }

  [[nodiscard]] std::size_t link_after(std::size_t directory) const {
    return directory == 0 ? 0 : directory + 2 + kEntry * read(directory, 2);
  }

  [[nodiscard]] std::size_t entry(std::size_t directory, Tag tag) const {
    for (std::size_t at = directory + 2; at < link_after(directory); at += kEntry) {
      if (read(at, 2) == tag && at + kEntry <= block_.size()) return at;
    }
    return 0;
  }

  [[nodiscard]] std::size_t width(std::size_t entry) const {
    return read(entry + 2, 2) == 3 ? 2 : 4;
  }

  [[nodiscard]] std::uint32_t value(std::size_t directory, Tag tag) const {
    const std::size_t at = entry(directory, tag);
    return at == 0 ? 0 : read(at + 8, width(at));
  }

  [[nodiscard]] Endian order() const { return order_; }

 private:
  const std::string& block_;
  Endian order_;
};

void refresh_exif(std::string& exif, Size size) {
  const Tiff tiff(exif);
  const auto write = [&](std::size_t at, std::size_t width, int value) {
    store_uint(reinterpret_cast<std::uint8_t*>(&exif[at]), width, static_cast<std::uint32_t>(value),
               tiff.order());
  };
  const auto set = [&](std::size_t directory, Tag tag, int value) {
    if (const std::size_t at = tiff.entry(directory, tag)) write(at + 8, tiff.width(at), value);
  };
  const std::size_t main = tiff.first_directory();
  set(main, kOrientation, 1);
  set(tiff.value(main, kExifDirectory), kPixelWidth, size.width);
  set(tiff.value(main, kExifDirectory), kPixelHeight, size.height);

  // The second directory describes the thumbnail. Unlinking alone would leave its pixels behind.
  const std::size_t thumbnail = tiff.read(tiff.link_after(main), 4);
  if (thumbnail == 0) return;
  const bool jpeg = tiff.entry(thumbnail, kThumbnailOffset) != 0;
  const std::size_t start = tiff.value(thumbnail, jpeg ? kThumbnailOffset : kStripOffsets);
  const std::size_t length = tiff.value(thumbnail, jpeg ? kThumbnailLength : kStripByteCounts);
  write(tiff.link_after(main), 4, 0);
  if (start == 0 || start >= exif.size()) return;
  exif.replace(start, length, start + length < exif.size() ? length : 0, '\0');
}

/// Makers keep larger previews in their own notes, as whole JPEG files.
void blank_previews(std::string& exif) {
  for (const std::string_view start :
       {"\xFF\xD8\xFF\xDB", "\xFF\xD8\xFF\xE0", "\xFF\xD8\xFF\xC4"}) {
    for (std::size_t at = exif.find(start); at != std::string::npos;
         at = exif.find(start, at + 1)) {
      const std::size_t end = exif.find("\xFF\xD9", exif.find("\xFF\xDA", at));
      if (end == std::string::npos) break;
      exif.replace(at, end + 2 - at, end + 2 - at, '\0');
    }
  }
}

}  // namespace

std::string without_exif_prefix(std::string_view block) {
  return std::string(block.substr(block.starts_with(kExifPrefix) ? kExifPrefix.size() : 0));
}

int exif_orientation(const std::string& exif) {
  const Tiff tiff(exif);
  const std::uint32_t orientation = tiff.value(tiff.first_directory(), kOrientation);
  return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
}

std::optional<Resolution> exif_resolution(const std::string& exif) {
  const Tiff tiff(exif);
  const std::size_t main = tiff.first_directory();
  const std::uint32_t unit = tiff.value(main, kResolutionUnit);
  const auto dpi = [&](Tag tag) {
    const std::size_t at = tiff.value(main, tag);
    return tiff.read(at, 4) * (unit == 3 ? 2.54 : 1) / std::max(1U, tiff.read(at + 4, 4));
  };
  const Resolution resolution{dpi(kXResolution), dpi(kYResolution)};
  if (unit == 1 || resolution.x <= 0 || resolution.y <= 0) return std::nullopt;
  return resolution;
}

void refresh_metadata(Metadata& metadata, Size size) {
  refresh_exif(metadata.exif, size);
  blank_previews(metadata.exif);
  refresh_xmp(metadata.xmp, size);
}

}  // namespace postfx
