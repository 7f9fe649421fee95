#include <OpenImageIO/tiffutils.h>

#include <array>

#include "image/metadata/exif.h"
#include "image/modules/oiio.h"

namespace postfx::oiio {
namespace {

/// PNG's names for notes, which Metadata uses, and OpenImageIO's.
constexpr std::array<std::pair<const char*, const char*>, 4> kNoteNames = {
    {{"Description", "ImageDescription"},
     {"Author", "Artist"},
     {"Copyright", "Copyright"},
     {"Title", "DocumentName"}}};

bool has_attribute_under(const OIIO::ImageSpec& spec,
                         std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(spec.extra_attribs, [&](const OIIO::ParamValue& attribute) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
      return attribute.name().string().starts_with(prefix);
    });
  });
}

}  // namespace

Metadata read_metadata(const OIIO::ImageSpec& spec) {
  Metadata metadata;
  if (const OIIO::ParamValue* icc = spec.find_attribute("ICCProfile")) {
    metadata.icc.assign(static_cast<const char*>(icc->data()),
                        static_cast<std::size_t>(icc->datasize()));
  }
  if (has_attribute_under(spec, {"Exif:", "GPS:", "Make", "Model", "DateTime"})) {
    std::vector<char> exif;
    OIIO::encode_exif(spec, exif);
    metadata.exif = without_exif_prefix({exif.data(), exif.size()});
  }
  metadata.xmp = OIIO::encode_xmp(spec, true);
  for (const auto& [ours, theirs] : kNoteNames) {
    const std::string note = spec.get_string_attribute(theirs);
    if (!note.empty()) metadata.text.push_back({ours, note});
  }
  const std::string unit = spec.get_string_attribute("ResolutionUnit");
  const double per_inch = unit == "cm"             ? 2.54
                          : unit == "m"            ? 0.0254
                          : unit.starts_with("in") ? 1
                                                   : 0;
  const Resolution resolution{spec.get_float_attribute("XResolution") * per_inch,
                              spec.get_float_attribute("YResolution") * per_inch};
  if (resolution.x > 0 && resolution.y > 0) metadata.resolution = resolution;
  return metadata;
}

}  // namespace postfx::oiio
