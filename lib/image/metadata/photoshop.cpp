#include "image/metadata/photoshop.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/buffer.h"
#include "base/endian.h"
#include "image/metadata/xmp.h"

namespace postfx::photoshop {
namespace {

struct Resource {
  std::uint32_t id;
  std::string_view data;
  std::string_view whole;  ///< With its header, without its padding.
};

/// As far as they are intact.
std::vector<Resource> split_resources(std::string_view rest) {
  std::vector<Resource> resources;
  while (rest.size() >= 12) {
    const Bytes header = bytes_of(rest);
    const std::size_t start = 6 + (header[6] + 2U) / 2 * 2 + 4;  // after a name padded to even
    if (start > rest.size()) break;
    const std::size_t size = load_uint(&header[start - 4], 4);
    if (size > rest.size() - start) break;
    if (rest.starts_with("8BIM")) {
      resources.push_back(
          {load_uint(&header[4], 2), rest.substr(start, size), rest.substr(0, start + size)});
    }
    rest.remove_prefix(std::min(start + size + size % 2, rest.size()));
  }
  return resources;
}

void append_padded(std::string& resources, std::string_view bytes) {
  resources += bytes;
  if (resources.size() % 2 != 0) resources += '\0';
}

/// The values of each data set of IPTC's application record.
std::map<int, std::vector<std::string>> read_iptc(std::string_view rest) {
  constexpr std::size_t kHeader = 5;  // a marker, the record, the data set, a length
  std::map<int, std::vector<std::string>> values;
  while (rest.size() >= kHeader && rest.front() == '\x1C') {
    const std::size_t size = load_uint(&bytes_of(rest)[3], 2);
    if (size >= 0x8000 || size > rest.size() - kHeader) break;
    if (rest[1] == 2 && size > 0)
      values[bytes_of(rest)[2]].emplace_back(rest.substr(kHeader, size));
    rest.remove_prefix(kHeader + size);
  }
  return values;
}

}  // namespace

std::string_view find_resource(std::string_view resources, ResourceId id) {
  for (const Resource& resource : split_resources(resources)) {
    if (resource.id == id) return resource.data;
  }
  return {};
}

std::string lasting_resources(std::string_view resources) {
  constexpr std::array kLeftOut = {kOldThumbnail, kThumbnail, kProfile, kExif, kXmp};
  std::string kept;
  for (const Resource& resource : split_resources(resources)) {
    if (std::ranges::count(kLeftOut, resource.id) == 0) append_padded(kept, resource.whole);
  }
  return kept;
}

void add_iptc(std::string& resources, std::string_view iptc) {
  if (iptc.empty() || !find_resource(resources, kIptc).empty()) return;
  std::array<std::uint8_t, 12> header = {'8', 'B', 'I', 'M'};
  store_uint(&header[4], 2, kIptc);
  store_uint(&header[8], 4, static_cast<std::uint32_t>(iptc.size()));
  resources += text_of(header);
  append_padded(resources, iptc);
}

void copy_iptc_to_xmp(std::string_view resources, std::string& xmp) {
  using enum XmpKind;
  constexpr int kDate = 55;
  static const std::map<int, XmpProperty> kProperties = {{5, {"dc:title", kTranslatable}},
                                                         {25, {"dc:subject", kUnordered}},
                                                         {40, {"photoshop:Instructions"}},
                                                         {kDate, {"photoshop:DateCreated"}},
                                                         {80, {"dc:creator", kOrdered}},
                                                         {85, {"photoshop:AuthorsPosition"}},
                                                         {90, {"photoshop:City"}},
                                                         {95, {"photoshop:State"}},
                                                         {101, {"photoshop:Country"}},
                                                         {103, {"photoshop:TransmissionReference"}},
                                                         {105, {"photoshop:Headline"}},
                                                         {110, {"photoshop:Credit"}},
                                                         {115, {"photoshop:Source"}},
                                                         {116, {"dc:rights", kTranslatable}},
                                                         {120, {"dc:description", kTranslatable}},
                                                         {122, {"photoshop:CaptionWriter"}}};
  for (auto& [set, values] : read_iptc(find_resource(resources, kIptc))) {
    if (set == kDate && values.front().size() == 8)
      values.front().insert(6, 1, '-').insert(4, 1, '-');
    if (kProperties.contains(set)) add_xmp_property(xmp, kProperties.at(set), values);
  }
}

}  // namespace postfx::photoshop
