#include <OpenImageIO/tiffutils.h>

#include <array>

#include "base/text.h"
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

/// Whether a header field stays true of other pixels, as a DPX's time code or a FITS card does.
bool lasts(const OIIO::ParamValue& field) {
  constexpr std::array<std::string_view, 22> kStale = {"oiio:",
                                                       "thumbnail",
                                                       "compression",
                                                       "orientation",
                                                       "iccprofile",
                                                       "dpx:packing",
                                                       "dpx:imagedescriptor",
                                                       "dpx:endof",
                                                       "dpx:low",
                                                       "dpx:high",
                                                       "dpx:signal",
                                                       "dpx:userdata",
                                                       "targa:",
                                                       "rla:",
                                                       "bzero",
                                                       "bscale",
                                                       "blank",
                                                       "datamin",
                                                       "datamax",
                                                       "checksum",
                                                       "datasum",
                                                       "extend"};
  const std::string name = lowercase(field.name().string());
  return (field.type().basetype != OIIO::TypeDesc::STRING || field.type() == OIIO::TypeString) &&
         field.type().basetype != OIIO::TypeDesc::PTR &&
         std::ranges::none_of(kStale, [&](auto start) { return name.starts_with(start); });
}

/// Its type, then its value.
NativeBlock block_of(const OIIO::ParamValue& field) {
  const OIIO::TypeDesc type = field.type();
  std::string bytes(reinterpret_cast<const char*>(&type), sizeof type);
  bytes += type == OIIO::TypeString
               ? field.get_string()
               : std::string(static_cast<const char*>(field.data()), type.size());
  const std::string name = field.name().string();
  return {name, bytes, name == "dpx:Transfer" || name == "dpx:Colorimetric"};
}

}  // namespace

void restore_fields(const Metadata& metadata, OIIO::ImageSpec& spec) {
  for (const NativeBlock& block : metadata.native) {
    OIIO::TypeDesc type;
    block.bytes.copy(reinterpret_cast<char*>(&type), sizeof type);
    const std::string value = block.bytes.substr(sizeof type);
    if (type == OIIO::TypeString) {
      spec.attribute(block.type, value);
    } else {
      spec.attribute(block.type, type, value.data());
    }
  }
}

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
  for (const OIIO::ParamValue& field : spec.extra_attribs) {
    if (lasts(field)) metadata.native.push_back(block_of(field));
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
