#pragma once

// The container of AVIF and HEIC: boxes of a length, a type and content.

#include <vector>

#include "base/buffer.h"
#include "base/endian.h"

namespace postfx {

struct Box {
  std::string_view type;
  Bytes content;
};

/// As far as they are whole.
inline std::vector<Box> boxes_in(Bytes bytes) {
  std::vector<Box> boxes;
  while (bytes.size() >= 16) {
    std::uint64_t size = load_uint(bytes.data(), 4);
    const std::size_t header = size == 1 ? 16 : 8;
    if (size == 1) size = std::uint64_t{load_uint(&bytes[8], 4)} << 32 | load_uint(&bytes[12], 4);
    if (size == 0) size = bytes.size();
    if (size < header || size > bytes.size()) break;
    boxes.push_back({text_of(bytes.subspan(4, 4)), bytes.subspan(header, size - header)});
    bytes = bytes.subspan(size);
  }
  return boxes;
}

}  // namespace postfx
