#include "image/metadata/utf8.h"

#include <bit>

#include "base/buffer.h"

namespace postfx {
namespace {

bool is_utf8(Bytes text) {
  int owed = 0;
  for (const std::uint8_t byte : text) {
    const int ones = std::countl_one(byte);
    if ((ones == 1) != (owed > 0) || ones > 4) return false;
    owed = ones == 1 ? owed - 1 : ones == 0 ? 0 : ones - 1;
  }
  return owed == 0;
}

}  // namespace

std::string as_utf8(std::string_view text) {
  if (is_utf8(bytes_of(text))) return std::string(text);
  std::string utf8;
  for (const std::uint8_t byte : bytes_of(text)) {
    if (byte >= 0x80) utf8 += static_cast<char>(0xC0 | byte >> 6);
    utf8 += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return utf8;
}

}  // namespace postfx
