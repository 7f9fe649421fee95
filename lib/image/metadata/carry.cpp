#include "image/metadata/carry.h"

#include <map>

#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/tags.h"
#include "image/metadata/xmp.h"

namespace postfx {
namespace {

void copy_note_to_xmp(const TextEntry& note, std::string& xmp) {
  using enum XmpKind;
  static const std::map<std::string_view, XmpProperty> kProperties = {
      {"Title", {"dc:title", kTranslatable}},
      {"Author", {"dc:creator", kOrdered}},
      {"Description", {"dc:description", kTranslatable}},
      {"Copyright", {"dc:rights", kTranslatable}},
      {"Software", {"xmp:CreatorTool"}},
      {"Comment", {"exif:UserComment", kTranslatable}}};
  if (kProperties.contains(note.key)) add_xmp_property(xmp, kProperties.at(note.key), {note.value});
}

}  // namespace

void carry_metadata(Metadata& metadata, const Format& to) {
  if (metadata.native_format == to.name) return;
  metadata.native.clear();
  for (const TextEntry& note : metadata.text) {
    const bool has_place = to.can(kHoldsNotes) || (note.key == "Comment" && to.can(kHoldsComment));
    if (!has_place) copy_note_to_xmp(note, metadata.xmp);
  }
  if (!to.can(kHoldsIptc)) photoshop::copy_iptc_to_xmp(metadata.photoshop, metadata.xmp);
  if (!to.can(kHoldsResolution) && metadata.resolution && !exif_resolution(metadata.exif)) {
    Tags tags = read_tags(bytes_of(metadata.exif));
    tags.set_resolution(*metadata.resolution);
    metadata.exif = exif_block(tags);
  }
}

}  // namespace postfx
