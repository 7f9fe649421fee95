#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace postfx::png {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";

struct Chunk {
  std::string_view type;
  Bytes data;

  /// The big-endian number of `width` bytes at `offset`. Throws if the chunk is too short.
  [[nodiscard]] std::uint32_t number(std::size_t offset, std::size_t width) const;
  /// A decoder may skip it.
  [[nodiscard]] bool ancillary() const { return (type[0] & 0x20) != 0; }
  /// It stays true when the pixels change.
  [[nodiscard]] bool safe_to_copy() const { return (type[3] & 0x20) != 0; }
};

/// The chunks before IEND, with their checksums verified.
std::vector<Chunk> read_chunks(Bytes file);

/// Appends a chunk whose data is the parts, one after another.
void write_chunk(Buffer& file, std::string_view type, std::initializer_list<Bytes> parts);

struct Field {
  std::size_t width;
  std::uint32_t value;
};

/// Big-endian numbers, one after another.
std::vector<std::uint8_t> fields(std::initializer_list<Field> values);

}  // namespace postfx::png
