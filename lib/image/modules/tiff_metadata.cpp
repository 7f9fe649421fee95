#include <algorithm>
#include <array>

#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/utf8.h"
#include "image/modules/tiff.h"

namespace postfx::tiff {
namespace {

constexpr std::array<std::pair<std::uint16_t, std::string_view>, 3> kNotes = {
    {{TIFFTAG_IMAGEDESCRIPTION, "Description"},
     {TIFFTAG_ARTIST, "Author"},
     {TIFFTAG_COPYRIGHT, "Copyright"}}};

/// Tags that tell how pixels are stored or where more of them lie, and those that Metadata has a
/// field for.
bool is_structural(std::uint16_t tag) {
  constexpr std::array<std::pair<int, int>, 17> kRanges = {
      {{0, TIFFTAG_FILLORDER},
       {TIFFTAG_STRIPOFFSETS, TIFFTAG_MAXSAMPLEVALUE},
       {TIFFTAG_PLANARCONFIG, TIFFTAG_PLANARCONFIG},
       {TIFFTAG_FREEOFFSETS, TIFFTAG_GROUP4OPTIONS},
       {TIFFTAG_COLORRESPONSEUNIT, TIFFTAG_TRANSFERFUNCTION},
       {TIFFTAG_PREDICTOR, TIFFTAG_PREDICTOR},
       {TIFFTAG_COLORMAP, TIFFTAG_SMAXSAMPLEVALUE},
       {TIFFTAG_INDEXED, TIFFTAG_JPEGTABLES},
       {TIFFTAG_GLOBALPARAMETERSIFD, TIFFTAG_XMLPACKET},
       {TIFFTAG_MATTEING, TIFFTAG_TILEDEPTH},
       {TIFFTAG_RICHTIFFIPTC, TIFFTAG_RICHTIFFIPTC},
       {TIFFTAG_PHOTOSHOP, TIFFTAG_PHOTOSHOP},
       {TIFFTAG_ICCPROFILE, TIFFTAG_ICCPROFILE},
       {TIFFTAG_STONITS, TIFFTAG_STONITS},
       {TIFFTAG_IMAGESOURCEDATA, TIFFTAG_IMAGESOURCEDATA},
       {TIFFTAG_LERC_PARAMETERS, TIFFTAG_LERC_PARAMETERS},
       {TIFFTAG_DNGVERSION, TIFFTAG_DNGBACKWARDVERSION}}};
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return tag >= range.first && tag <= range.second; });
}

void remove_structure(Tags& tags) {
  std::erase_if(tags.main, [](const auto& tag) { return is_structural(tag.first); });
}

/// As it lies in the file. IPTC is customarily declared as 32-bit numbers, which it is not.
std::string raw_bytes(const Tags& tags, std::uint16_t id) {
  const auto tag = tags.main.find(id);
  if (tag == tags.main.end()) return "";
  std::string bytes = tag->second.bytes;
  if (tag->second.type == TagValue::kLong && tags.order == Endian::kBig) {
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
  }
  return bytes;
}

}  // namespace

Metadata metadata_of(Tags tags) {
  Metadata metadata;
  metadata.icc = raw_bytes(tags, TIFFTAG_ICCPROFILE);
  metadata.xmp = raw_bytes(tags, TIFFTAG_XMLPACKET);
  metadata.xmp.resize(metadata.xmp.find_last_not_of('\0') + 1);
  metadata.photoshop = photoshop::lasting_resources(raw_bytes(tags, TIFFTAG_PHOTOSHOP));
  photoshop::add_iptc(metadata.photoshop, raw_bytes(tags, TIFFTAG_RICHTIFFIPTC));
  for (const auto& [id, key] : kNotes) {
    const std::string raw = raw_bytes(tags, id);
    const std::string note = as_utf8(raw.substr(0, raw.find('\0')));
    if (!note.empty()) metadata.text.push_back({std::string(key), note});
  }
  remove_structure(tags);
  if (tags.main.empty() && tags.exif.empty() && tags.gps.empty()) return metadata;
  metadata.exif = exif_block(tags);
  metadata.resolution = exif_resolution(metadata.exif);
  return metadata;
}

Tags tags_of(const Metadata& metadata) {
  Tags tags = read_tags(bytes_of(metadata.exif));
  remove_structure(tags);
  const auto add = [&](std::uint16_t id, TagValue::Type type, std::string_view bytes) {
    if (!bytes.empty()) tags.main.try_emplace(id, TagValue{type, std::string(bytes)});
  };
  add(TIFFTAG_XMLPACKET, TagValue::kByte, metadata.xmp);
  add(TIFFTAG_PHOTOSHOP, TagValue::kByte, metadata.photoshop);
  add(TIFFTAG_RICHTIFFIPTC, TagValue::kUndefined,
      photoshop::find_resource(metadata.photoshop, photoshop::kIptc));
  for (const TextEntry& note : metadata.text) {
    for (const auto& [id, key] : kNotes) {
      if (note.key == key) add(id, TagValue::kAscii, note.value + '\0');
    }
  }
  // Unequal sides may have been exchanged by turning the picture.
  const std::optional<Resolution> stated = exif_resolution(metadata.exif);
  if (metadata.resolution && (!stated || stated->x != stated->y))
    tags.set_resolution(*metadata.resolution);
  return tags;
}

}  // namespace postfx::tiff
