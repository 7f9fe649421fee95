#pragma once

// Checked access to the fields of a file that may be damaged.

#include "base/buffer.h"
#include "base/endian.h"
#include "base/error.h"

namespace postfx {

inline Bytes part_of(Bytes bytes, std::size_t offset, std::size_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) throw Error("the file is truncated");
  return bytes.subspan(offset, length);
}

inline std::size_t little_endian_at(Bytes bytes, std::size_t offset, std::size_t width) {
  return load_uint(part_of(bytes, offset, width).data(), width, Endian::kLittle);
}

/// Whether what follows a picture's end is nothing worth keeping.
inline bool is_padding(Bytes bytes) {
  return text_of(bytes).find_first_not_of(std::string_view("\0\xFF\r\n ", 5)) ==
         std::string_view::npos;
}

inline void append_little_endian(Buffer& file, std::size_t width, auto value) {
  store_uint(file.extend(width), width, static_cast<std::uint32_t>(value), Endian::kLittle);
}

}  // namespace postfx
