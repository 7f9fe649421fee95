#pragma once

// TIFF. libtiff decompresses; the tags and the writing are our own, since libtiff can neither carry
// EXIF through whole nor compress on several threads.

#include <tiffio.h>

#include "image/metadata/tags.h"
#include "image/modules/module.h"

namespace postfx::tiff {

Picture decode(Bytes bytes, const Format& format, ImageAllocator& allocator);
Buffer encode(const Picture& picture, const Format& format, const EncodeOptions& options);

/// libtiff, reading from memory.
class File {
 public:
  explicit File(Bytes bytes);
  ~File() { TIFFClose(tiff_); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_; }

  /// A tag of the current page, or its default.
  template <class Value = std::uint16_t>
  [[nodiscard]] Value field(std::uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(tiff_, tag, &value);
    return value;
  }

  /// Throws unless libtiff's call succeeded.
  void check(bool succeeded) const;
  /// From now on, any complaint about pixels fails `check_pixels`.
  void forget_complaints() { complaint_.clear(); }
  void check_pixels(bool succeeded) const { check(succeeded && complaint_.empty()); }

 private:
  Bytes bytes_;
  std::uint64_t position_ = 0;
  std::string complaint_;
  TIFF* tiff_ = nullptr;
};

/// The current page as RGB or grey. `icc` is its profile, and is cleared if it has been applied.
Image read_page(File& file, ImageAllocator& allocator, std::string& icc, std::string& left_out);

/// What a page's tags say beside how its pixels are stored, and the reverse.
Metadata metadata_of(Tags tags);
Tags tags_of(const Metadata& metadata);

// The native blocks, one for each page: the first page's size, then the others' tags.
constexpr std::string_view kSizeBlock = "size";
constexpr std::string_view kPageBlock = "page";

}  // namespace postfx::tiff
