#include "image/jpeg/extended_xmp.h"

#include <fmt/format.h>
#include <lcms2_plugin.h>

#include <algorithm>
#include <array>

#include "base/buffer.h"
#include "base/endian.h"
#include "image/metadata/xmp.h"

namespace postfx::jpeg {
namespace {

constexpr const char* kLink = "xmpNote:HasExtendedXMP";
constexpr std::size_t kDigestBytes = 32;
/// The prefix, the digest of the whole, its length, and this part's offset.
constexpr std::size_t kHeaderBytes = kExtendedXmpPrefix.size() + kDigestBytes + 8;

std::string md5_of(std::string_view text) {
  cmsHANDLE state = cmsMD5alloc(nullptr);
  cmsMD5add(state, bytes_of(text).data(), static_cast<cmsUInt32Number>(text.size()));
  cmsProfileID digest;
  cmsMD5finish(&digest, state);
  return fmt::format("{:02X}", fmt::join(digest.ID8, ""));
}

/// What the rdf:RDF element holds; empty if there is none.
std::string_view descriptions_in(std::string_view packet) {
  const std::size_t start = packet.find('>', packet.find("<rdf:RDF"));
  const std::size_t end = packet.rfind("</rdf:RDF>");
  return start < end && end != std::string_view::npos ? packet.substr(start + 1, end - start - 1)
                                                      : "";
}

/// How many bytes the leading top-level elements take that fit in `room`.
std::size_t whole_descriptions(std::string_view xml, std::size_t room) {
  std::size_t length = 0;
  int depth = 0;
  for (std::size_t open = xml.find('<'), close = xml.find('>', open); close < room;
       open = xml.find('<', close), close = xml.find('>', open)) {
    depth += xml[open + 1] == '/' ? -1 : xml[close - 1] == '/' ? 0 : 1;
    if (depth == 0) length = close + 1;
  }
  return length;
}

}  // namespace

std::string joined_xmp(std::string packet, std::vector<std::string_view> extensions) {
  std::erase_if(extensions, [&](std::string_view data) {
    return data.size() < kHeaderBytes ||
           packet.find(data.substr(kExtendedXmpPrefix.size(), kDigestBytes)) == std::string::npos;
  });
  std::ranges::sort(extensions);  // by offset, since all before it is the same
  std::string more;
  for (const std::string_view data : extensions) more += data.substr(kHeaderBytes);
  remove_xmp_property(packet, kLink);
  if (const std::size_t end = packet.rfind("</rdf:RDF>"); end != std::string::npos)
    packet.insert(end, descriptions_in(more));
  return packet;
}

std::vector<std::string> xmp_markers(const std::string& packet, std::size_t most) {
  constexpr std::size_t kRoomForLink = 512;
  if (packet.empty()) return {};
  if (kXmpPrefix.size() + packet.size() <= most) return {std::string(kXmpPrefix) + packet};
  // Many programs read only the first marker, so it keeps the descriptions that fit.
  const std::string_view all = descriptions_in(packet);
  const std::size_t start = all.empty() ? 0 : static_cast<std::size_t>(all.data() - packet.data());
  const std::size_t rest =
      start + whole_descriptions(all, most - std::min(most, start + kRoomForLink));
  const bool whole = rest == start;
  const std::size_t head = std::min(packet.find("<x:xmpmeta"), start);
  const std::string more =
      packet.substr(head, start - head) + packet.substr(rest, packet.rfind("<?xpacket end") - rest);
  std::string first = whole ? "" : packet.substr(0, rest) + "</rdf:RDF></x:xmpmeta>";
  const std::string digest = md5_of(more);
  add_xmp_property(first, {kLink}, {digest});

  std::vector<std::string> markers = {std::string(kXmpPrefix) + first};
  for (std::size_t at = 0; at < more.size(); at += most - kHeaderBytes) {
    std::array<std::uint8_t, 8> place{};
    store_uint(place.data(), 4, static_cast<std::uint32_t>(more.size()));
    store_uint(&place[4], 4, static_cast<std::uint32_t>(at));
    markers.push_back(fmt::format("{}{}{}{}", kExtendedXmpPrefix, digest, text_of(place),
                                  more.substr(at, most - kHeaderBytes)));
  }
  return markers;
}

}  // namespace postfx::jpeg
