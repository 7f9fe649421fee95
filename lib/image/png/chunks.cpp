#include "image/png/chunks.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>

#include "base/endian.h"
#include "base/error.h"

namespace postfx::png {
namespace {

constexpr std::size_t kFraming = 12;  // length, type and checksum

bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

}  // namespace

std::uint32_t Chunk::number(std::size_t offset, std::size_t width) const {
  if (offset + width > data.size()) throw Error(fmt::format("its {} chunk is too short", type));
  return load_uint(&data[offset], width);
}

std::vector<Chunk> read_chunks(Bytes file) {
  if (!text_of(file).starts_with(kSignature)) {
    throw Error("its PNG signature is damaged, as by a transfer in text mode");
  }
  std::vector<Chunk> chunks;
  for (Bytes rest = file.subspan(kSignature.size());;) {
    if (rest.size() < kFraming || load_uint(rest.data(), 4) > rest.size() - kFraming) {
      throw Error("the file is truncated");
    }
    const std::size_t length = load_uint(rest.data(), 4);
    const Chunk chunk{text_of(rest.subspan(4, 4)), rest.subspan(8, length)};
    if (!std::ranges::all_of(chunk.type, is_letter)) throw Error("a chunk's name is damaged");
    if (chunk.type == "IEND") return chunks;
    // Editors leave wrong checksums on notes, and browsers show such files. What shapes the
    // pixels must be intact.
    const bool is_note = chunk.ancillary() && chunk.safe_to_copy();
    if (!is_note && libdeflate_crc32(0, &rest[4], length + 4) != load_uint(&rest[8 + length], 4)) {
      throw Error(fmt::format("its {} chunk is damaged: the checksum is wrong", chunk.type));
    }
    chunks.push_back(chunk);
    rest = rest.subspan(kFraming + length);
  }
}

void write_chunk(Buffer& file, std::string_view type, std::initializer_list<Bytes> parts) {
  const std::size_t start = file.size();
  file.extend(4);
  file.append(type);
  for (const Bytes part : parts) file.append(part);
  const std::size_t length = file.size() - start - 8;
  store_uint(file.data() + start, 4, static_cast<std::uint32_t>(length));
  const std::uint32_t checksum = libdeflate_crc32(0, file.data() + start + 4, length + 4);
  store_uint(file.extend(4), 4, checksum);
}

std::vector<std::uint8_t> fields(std::initializer_list<Field> values) {
  std::vector<std::uint8_t> bytes;
  for (const Field& field : values) {
    bytes.resize(bytes.size() + field.width);
    store_uint(&bytes[bytes.size() - field.width], field.width, field.value);
  }
  return bytes;
}

}  // namespace postfx::png
