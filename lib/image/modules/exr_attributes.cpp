#include <ImfOpaqueAttribute.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>

#include "base/endian.h"
#include "base/text.h"
#include "image/modules/exr.h"
#include "image/profile.h"

namespace postfx::exr {
namespace {

constexpr std::string_view kNamesBlock = "channels";
constexpr std::array<std::pair<const char*, std::string_view>, 2> kNotes = {
    {{"comments", "Description"}, {"owner", "Copyright"}}};

/// Attributes that tell how the pixels were stored, or show the unedited picture.
bool is_stale(std::string_view name, std::string_view type) {
  constexpr std::array<std::string_view, 9> kNames = {
      "channels",   "lineOrder",           "tiles",     "type",      "version",
      "chunkCount", "dwaCompressionLevel", "multiView", "idManifest"};
  return type == "preview" || std::ranges::count(kNames, name) > 0;
}

std::string value_of(const Imf::Attribute& attribute) {
  Imf::StdOSStream stream;
  attribute.writeValueTo(stream, Imf::EXR_VERSION);
  return stream.str();
}

void insert(Imf::Header& header, const std::string& name, const std::string& type,
            const std::string& value) {
  const std::unique_ptr<Imf::Attribute> attribute(Imf::Attribute::knownType(type.c_str())
                                                      ? Imf::Attribute::newAttribute(type.c_str())
                                                      : new Imf::OpaqueAttribute(type.c_str()));
  Imf::StdISStream stream;
  stream.str(value);
  attribute->readValueFrom(stream, static_cast<int>(value.size()), Imf::EXR_VERSION);
  header.insert(name, *attribute);
}

void describe_colour(const Imf::Chromaticities& given, Metadata& metadata) {
  const Primaries primaries{{given.red.x, given.red.y, given.green.x, given.green.y, given.blue.x,
                             given.blue.y, given.white.x, given.white.y}};
  if (primaries.are_srgb()) return;
  metadata.icc = make_profile(primaries, 1);
  metadata.icc_is_derived = true;
}

}  // namespace

Metadata read_attributes(const Imf::Header& header, const ChannelNames& names) {
  Metadata metadata;
  for (auto entry = header.begin(); entry != header.end(); ++entry) {
    const std::string name = entry.name();
    const std::string type = entry.attribute().typeName();
    if (is_stale(name, type)) continue;
    const std::string value = value_of(entry.attribute());
    const auto* note = std::ranges::find(kNotes, name, [](const auto& pair) { return pair.first; });
    if (note != kNotes.end() && type == "string") {
      metadata.text.push_back({std::string(note->second), value});
    } else if (name == "xmp" && type == "string") {
      metadata.xmp = value;
    } else if (name == "exif" && type == "blob" && value.size() > 4) {
      metadata.exif = value.substr(4);
    } else {
      metadata.native.push_back({name, type + '\0' + value,
                                 name == "chromaticities" || name == "adoptedNeutral" ||
                                     name == "whiteLuminance" || name == "colorInteropID"});
    }
  }
  metadata.native.push_back(
      {std::string(kNamesBlock), names[0] + '\0' + names[1] + '\0' + names[2] + '\0' + names[3]});
  if (Imf::hasChromaticities(header)) describe_colour(Imf::chromaticities(header), metadata);
  if (Imf::hasXDensity(header)) {
    const double dpi = Imf::xDensity(header);
    if (dpi > 0 && dpi < 1e6) metadata.resolution = {dpi, dpi * header.pixelAspectRatio()};
  }
  return metadata;
}

Imf::Header header_from(const Metadata& metadata) {
  Imf::Header header(1, 1);
  if (const auto& dpi = metadata.resolution; dpi && dpi->x > 0 && dpi->y > 0) {
    Imf::addXDensity(header, static_cast<float>(dpi->x));
    header.pixelAspectRatio() = static_cast<float>(dpi->y / dpi->x);
  }
  if (const auto primaries = linear_primaries(metadata.icc); primaries && !primaries->are_srgb()) {
    const auto point = [&](std::size_t i) {
      return Imath::V2f(Imath::V2d(primaries->xy[2 * i], primaries->xy[2 * i + 1]));
    };
    Imf::addChromaticities(header, {point(0), point(1), point(2), point(3)});
  }
  for (const NativeBlock& block : metadata.native) {
    const std::size_t end = block.bytes.find('\0');
    if (block.type != kNamesBlock)
      insert(header, block.type, block.bytes.substr(0, end), block.bytes.substr(end + 1));
  }
  for (const TextEntry& note : metadata.text) {
    for (const auto& [name, key] : kNotes) {
      if (note.key == key) insert(header, name, "string", note.value);
    }
  }
  // The format has no place for these two; this is where darktable puts them.
  if (!metadata.xmp.empty()) insert(header, "xmp", "string", metadata.xmp);
  if (!metadata.exif.empty()) {
    std::array<std::uint8_t, 4> size{};
    store_uint(size.data(), 4, static_cast<std::uint32_t>(metadata.exif.size()), Endian::kLittle);
    insert(header, "exif", "blob", std::string(text_of(size)) + metadata.exif);
  }
  return header;
}

ChannelNames names_for(const Description& image, const Metadata& metadata) {
  ChannelNames names =
      image.grey ? ChannelNames{"Y", "", "", "A"} : ChannelNames{"R", "G", "B", "A"};
  const auto block = std::ranges::find(metadata.native, kNamesBlock, &NativeBlock::type);
  if (block != metadata.native.end()) {
    const std::vector<std::string_view> read = split(block->bytes, '\0');
    for (std::size_t c = 0; c < read.size() && read[1].empty() == image.grey; ++c) {
      if (!read[c].empty()) names.at(c) = read[c];
    }
  }
  if (!image.alpha || names[3] == names[0]) names[3] = image.alpha ? "alpha" : "";
  return names;
}

}  // namespace postfx::exr
