#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "image/description.h"

namespace postfx {

/// What files of a format can hold. All of it is known without loading a codec.
enum Ability : unsigned {
  kHoldsUint8 = 1U << 0,
  kHoldsUint16 = 1U << 1,
  kHoldsHalf = 1U << 2,
  kHoldsFloat = 1U << 3,
  kHoldsAlpha = 1U << 4,
  kHoldsGrey = 1U << 5,
  kHoldsProfile = 1U << 6,
  kHoldsFrames = 1U << 7,
  kAlwaysPremultiplied = 1U << 8,
  kMayBePremultiplied = 1U << 9,
  kHoldsResolution = 1U << 10,  ///< Outside EXIF.
  kHoldsIptc = 1U << 11,
  kHoldsComment = 1U << 12,
  kHoldsNotes = 1U << 13,          ///< Under any name.
  kHoldsOnlyPrimaries = 1U << 14,  ///< Of a profile.
};

struct Format {
  std::string_view name;
  /// Lower case, without the dot, the usual one first.
  std::vector<std::string_view> extensions;
  /// How its files start; '?' is any byte. With none, only the extension tells.
  std::vector<std::string_view> signatures;
  /// What postfx can write into it: nothing for a format that is only read.
  unsigned abilities = 0;

  [[nodiscard]] bool can(Ability ability) const { return (abilities & ability) != 0; }
  [[nodiscard]] bool holds(Depth depth) const;
  /// Throws a message for users unless it holds the depth.
  void require(Depth depth) const;
  [[nodiscard]] bool writable() const { return abilities != 0; }
};

/// Enough of a file's start to recognise any format.
constexpr std::size_t kSignatureBytes = 256;

std::span<const Format> all_formats();

/// By name or extension, in any case. Null if there is none.
const Format* find_format(std::string_view name);
const Format* format_of_extension(const Path& path);

/// The format that these first bytes show. The path speaks only where they cannot: for formats
/// with no signature, and for camera files, which pose as TIFF. Null if it is no picture.
const Format* recognise_format(Bytes start, const Path& path);

/// Like `find_format`, but throws a message for users unless the format can be written.
const Format& writable_format(std::string_view name);

}  // namespace postfx
