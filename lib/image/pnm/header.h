#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/endian.h"
#include "base/geometry.h"

namespace postfx::pnm {

/// The blank-separated words of a header or a text raster, without the comments.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text) {}

  /// Empty at the end of the text. A word is cut after `longest` letters.
  std::string_view next(std::size_t longest = std::string_view::npos);
  /// The offset just after the last word.
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  std::string_view text_;
  std::size_t position_ = 0;
};

/// A whole number from 0 to `largest`; the error calls it `what`.
int parse_count(std::string_view word, int largest, std::string_view what);

struct Header {
  enum class Samples { kBits, kIntegers, kFloats };

  Size size;
  int channels = 1;
  int white = 1;  ///< The largest sample.
  Samples samples = Samples::kIntegers;
  bool text = false;
  Endian order = Endian::kBig;
  std::size_t length = 0;  ///< Of the header itself.

  /// Of a binary raster.
  [[nodiscard]] std::size_t row_bytes() const;
  [[nodiscard]] std::size_t raster_bytes() const;
};

/// Nothing if `start` ends before the header does.
std::optional<Header> read_header(std::string_view start);

}  // namespace postfx::pnm
