#include "image/png/metadata.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "image/exif.h"
#include "image/png/zlib.h"

namespace postfx::png {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kXmpKey = "XML:com.adobe.xmp";
constexpr double kMetresPerInch = 0.0254;

/// Removes the text before the next NUL, and the NUL, from `rest`.
std::string_view take_string(std::string_view& rest) {
  const std::string_view text = rest.substr(0, rest.find('\0'));
  rest.remove_prefix(std::min(rest.size(), text.size() + 1));
  return text;
}

/// What follows a byte that names the compression method.
std::string inflate_after_method(std::string_view rest) {
  return rest.empty() ? "" : inflate_metadata(bytes_of(rest.substr(1)));
}

std::string latin1_to_utf8(std::string_view text) {
  std::string utf8;
  for (const std::uint8_t byte : bytes_of(text)) {
    if (byte >= 0x80) utf8 += static_cast<char>(0xC0 | byte >> 6);
    utf8 += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return utf8;
}

TextEntry read_text(const Chunk& chunk) {
  std::string_view rest = text_of(chunk.data);
  const std::string key(take_string(rest));
  if (chunk.type == "tEXt") return {key, latin1_to_utf8(rest)};
  if (chunk.type == "zTXt") return {key, latin1_to_utf8(inflate_after_method(rest))};
  const bool compressed = rest.starts_with('\1');
  rest.remove_prefix(std::min<std::size_t>(2, rest.size()));
  take_string(rest);  // language
  take_string(rest);  // the key in that language
  return {key, compressed ? inflate_metadata(bytes_of(rest)) : std::string(rest)};
}

/// ImageMagick and GIMP store binary blocks as text: a name, a length, then lines of hexadecimal.
std::string decode_raw_profile(std::string_view text) {
  std::string bytes;
  const std::vector<std::string_view> lines = split(trimmed(text), '\n');
  for (std::size_t i = 2; i < lines.size(); ++i) {
    for (std::string_view hex = lines[i]; hex.size() >= 2; hex.remove_prefix(2)) {
      std::uint8_t byte = 0;
      std::from_chars(hex.data(), hex.data() + 2, byte, 16);
      bytes += static_cast<char>(byte);
    }
  }
  return bytes;
}

void add_text(Metadata& metadata, TextEntry entry) {
  if (entry.key == kXmpKey) {
    metadata.xmp = std::move(entry.value);
  } else if (entry.key == "Raw profile type xmp") {
    metadata.xmp = decode_raw_profile(entry.value);
  } else if (entry.key == "Raw profile type exif" || entry.key == "Raw profile type APP1") {
    metadata.exif = without_exif_prefix(decode_raw_profile(entry.value));
  } else if (!entry.key.starts_with("exif:thumbnail:") && entry.key != "exif:Orientation") {
    metadata.text.push_back(std::move(entry));
  }
}

void write_text(Buffer& file, std::string_view key, std::string_view value) {
  constexpr std::size_t kLongestKey = 79;
  const bool ascii = std::ranges::all_of(bytes_of(value), [](std::uint8_t c) { return c < 0x80; });
  const bool plain = ascii && key != kXmpKey;
  write_chunk(file, plain ? "tEXt" : "iTXt",
              {bytes_of(key.substr(0, kLongestKey)), bytes_of(plain ? "\0"sv : "\0\0\0\0\0"sv),
               bytes_of(value)});
}

}  // namespace

Metadata read_metadata(std::span<const Chunk> chunks) {
  Metadata metadata;
  for (const Chunk& chunk : chunks) {
    const std::string_view type = chunk.type;
    std::string_view data = text_of(chunk.data);
    const bool colour = type == "gAMA" || type == "cHRM" || type == "sRGB" || type == "cICP";
    if (type == "iCCP") {
      take_string(data);
      metadata.icc = inflate_after_method(data);
    } else if (type == "eXIf") {
      metadata.exif = without_exif_prefix(data);
    } else if (type == "tEXt" || type == "zTXt" || type == "iTXt") {
      add_text(metadata, read_text(chunk));
    } else if (type == "pHYs" && data.size() == 9 && data[8] == 1) {
      metadata.resolution = {chunk.number(0, 4) * kMetresPerInch,
                             chunk.number(4, 4) * kMetresPerInch};
    } else if (colour || (chunk.ancillary() && chunk.safe_to_copy())) {
      metadata.native.push_back({std::string(type), std::string(data), colour});
    }
  }
  return metadata;
}

void write_metadata(Buffer& file, const Metadata& metadata) {
  if (!metadata.icc.empty()) {
    write_chunk(
        file, "iCCP",
        {bytes_of("ICC profile\0\0"sv), deflate_thoroughly(bytes_of(metadata.icc), 6).bytes()});
  }
  for (const NativeBlock& block : metadata.native) {
    if (block.type == "pHYs" && metadata.resolution) continue;
    write_chunk(file, block.type, {bytes_of(block.bytes)});
  }
  if (metadata.resolution) {
    const auto per_metre = [](double dpi) {
      return Field{4, static_cast<std::uint32_t>(std::lround(dpi / kMetresPerInch))};
    };
    write_chunk(
        file, "pHYs",
        {fields({per_metre(metadata.resolution->x), per_metre(metadata.resolution->y), {1, 1}})});
  }
  if (!metadata.exif.empty()) write_chunk(file, "eXIf", {bytes_of(metadata.exif)});
  if (!metadata.xmp.empty()) write_text(file, kXmpKey, metadata.xmp);
  for (const TextEntry& entry : metadata.text) {
    if (!entry.key.empty()) write_text(file, entry.key, entry.value);
  }
}

}  // namespace postfx::png
