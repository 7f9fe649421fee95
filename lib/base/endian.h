#pragma once

#include <cstddef>
#include <cstdint>

namespace postfx {

enum class Endian { kBig, kLittle };

/// Reads an unsigned number of `width` bytes, at most four.
inline std::uint32_t load_uint(const std::uint8_t* bytes, std::size_t width,
                               Endian order = Endian::kBig) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < width; ++i) {
    value = value << 8 | bytes[order == Endian::kBig ? i : width - 1 - i];
  }
  return value;
}

inline void store_uint(std::uint8_t* bytes, std::size_t width, std::uint32_t value,
                       Endian order = Endian::kBig) {
  for (std::size_t i = 0; i < width; ++i) {
    bytes[order == Endian::kBig ? width - 1 - i : i] = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

}  // namespace postfx
