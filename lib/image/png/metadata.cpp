#include "image/png/metadata.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "image/cicp.h"
#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/utf8.h"
#include "image/png/zlib.h"
#include "image/profile.h"

namespace postfx::png {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kXmpKey = "XML:com.adobe.xmp";
constexpr std::string_view kIptcKey = "Raw profile type iptc";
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

TextEntry read_text(const Chunk& chunk) {
  std::string_view rest = text_of(chunk.data);
  const std::string key(take_string(rest));
  if (chunk.type == "tEXt") return {key, as_utf8(rest)};
  if (chunk.type == "zTXt") return {key, as_utf8(inflate_after_method(rest))};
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

std::string raw_profile(std::string_view name, std::string_view bytes) {
  constexpr std::size_t kBytesInLine = 36;
  std::string text = fmt::format("\n{}\n{:8}\n", name, bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += kBytesInLine)
    text += fmt::format("{:02x}\n", fmt::join(bytes_of(bytes.substr(at, kBytesInLine)), ""));
  return text;
}

/// Some programs store bare IPTC records, and others all of Photoshop's resources.
void add_resources(Metadata& metadata, std::string_view bytes) {
  if (bytes.starts_with('\x1C')) return photoshop::add_iptc(metadata.photoshop, bytes);
  const std::string earlier(photoshop::find_resource(metadata.photoshop, photoshop::kIptc));
  metadata.photoshop =
      photoshop::lasting_resources(bytes.substr(std::min(bytes.find("8BIM"), bytes.size())));
  photoshop::add_iptc(metadata.photoshop, earlier);
}

/// A profile that says what the other colour chunks say; empty if that is sRGB.
std::string derived_profile(std::span<const Chunk> chunks) {
  constexpr double kUnit = 100'000;
  const auto find = [&](std::string_view type, std::size_t size) {
    const auto chunk = std::ranges::find(chunks, type, &Chunk::type);
    return chunk != chunks.end() && chunk->data.size() == size ? &*chunk : nullptr;
  };
  if (const Chunk* cicp = find("cICP", 4)) return profile_of({cicp->data[0], cicp->data[1]});
  if (find("sRGB", 1) != nullptr) return "";
  Primaries primaries;
  if (const Chunk* chromaticities = find("cHRM", 32)) {
    for (std::size_t i = 0; i < 8; ++i)  // white comes first
      primaries.xy[(i + 6) % 8] = chromaticities->number(4 * i, 4) / kUnit;
  }
  std::optional<double> gamma;
  if (const Chunk* chunk = find("gAMA", 4); chunk != nullptr && chunk->number(0, 4) >= kUnit / 10)
    gamma = kUnit / chunk->number(0, 4);
  // Many programs write 1/2.2 to mean sRGB.
  if (primaries.are_srgb() && std::abs(gamma.value_or(2.2) - 2.2) < 0.03) return "";
  return make_profile(primaries, gamma);
}

void add_text(Metadata& metadata, TextEntry entry) {
  if (entry.key == kXmpKey) {
    metadata.xmp = std::move(entry.value);
  } else if (entry.key == "Raw profile type xmp") {
    metadata.xmp = decode_raw_profile(entry.value);
  } else if (entry.key == "Raw profile type exif" || entry.key == "Raw profile type APP1") {
    metadata.exif = without_exif_prefix(decode_raw_profile(entry.value));
  } else if (entry.key == kIptcKey || entry.key == "Raw profile type 8bim") {
    add_resources(metadata, decode_raw_profile(entry.value));
  } else if (entry.key == "Raw profile type icc" || entry.key == "Raw profile type icm") {
    if (metadata.icc.empty()) metadata.icc = decode_raw_profile(entry.value);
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
  if (metadata.icc.empty()) {
    metadata.icc = derived_profile(chunks);
    metadata.icc_is_derived = !metadata.icc.empty();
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
  if (!metadata.photoshop.empty())
    write_text(file, kIptcKey, raw_profile("IPTC profile", metadata.photoshop));
  for (const TextEntry& entry : metadata.text) {
    if (!entry.key.empty()) write_text(file, entry.key, entry.value);
  }
}

}  // namespace postfx::png
