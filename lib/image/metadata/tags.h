#pragma once

// TIFF's directories of tags, which are also what EXIF is made of.

#include <map>
#include <string>
#include <vector>

#include "base/endian.h"
#include "image/picture.h"

namespace postfx {

struct TagValue {
  enum Type : std::uint16_t { kByte = 1, kAscii, kShort, kLong, kRational, kUndefined = 7 };

  std::uint16_t type = kUndefined;
  std::string bytes;       ///< Numbers are little-endian, whatever the file's order.
  std::size_t offset = 0;  ///< Where they lay in the file that they came from.

  /// `type` is kShort or kLong, or kRational with two numbers for each.
  static TagValue of(Type type, const std::vector<std::uint32_t>& numbers);
};

using Directory = std::map<std::uint16_t, TagValue>;

/// A picture's directory and those that hang from it, less the tags that link them.
struct Tags {
  Endian order = Endian::kLittle;
  Directory main, exif, gps, interoperability;

  void set_resolution(Resolution resolution);
};

/// Reads TIFF or BigTIFF, from the directory at this offset or else the first. What is damaged is
/// left out.
Tags read_tags(Bytes file, std::uint64_t directory = 0);

/// Builds a TIFF file or an EXIF block.
class TagWriter {
 public:
  /// Takes its byte order from the first directory that it will get, and puts the camera maker's
  /// notes back where they lay, since they may hold absolute offsets.
  explicit TagWriter(const Tags& first);

  /// Returns their offset.
  std::uint32_t add_bytes(Bytes bytes);
  /// Links it after the last.
  void add_directory(Tags tags);
  Buffer finish() { return std::move(file_); }

 private:
  std::uint32_t write(const Directory& directory);

  Endian order_;
  Buffer file_;
  std::size_t link_ = 4;
  std::size_t notes_at_ = 0;
};

std::string exif_block(const Tags& tags);

}  // namespace postfx
