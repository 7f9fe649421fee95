#pragma once

#include <cstddef>
#include <cstdint>

namespace postfx::png {

/// How a row predicts each byte from its neighbours; the numbers are those in the file.
enum class Filter : std::uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

// `step` is the bytes in a pixel, at least 1. Rows need `Buffer::kSlack` bytes after them.

/// Restores `row` from its filtered bytes and the restored row above.
void unfilter(Filter filter, const std::uint8_t* filtered, const std::uint8_t* above,
              std::uint8_t* row, std::size_t bytes, std::size_t step);

void filter_paeth(const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* filtered,
                  std::size_t bytes, std::size_t step);

}  // namespace postfx::png
