#include "suite/stamp.h"

#include <fmt/format.h>

namespace postfx {
namespace {

constexpr std::string_view kLead = "postfx rendered this on ";

std::string after_lead(const std::string& text) {
  const std::size_t start = text.find(kLead);
  if (start == std::string::npos) return "";
  return text.substr(start + kLead.size(), text.find('"', start) - start - kLead.size());
}

}  // namespace

std::string stampable(std::string renderer) {
  std::erase_if(renderer, [](char c) { return c == '"' || c == '<' || c == '&'; });
  return renderer;
}

void stamp_renderer(Metadata& metadata, const Format& format, const std::string& renderer) {
  const std::string note = std::string(kLead) + stampable(renderer);
  if (format.name == "webp" || format.name == "avif" || format.name == "heic") {
    metadata.xmp = fmt::format(
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
        R"(<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="{}"/></rdf:RDF></x:xmpmeta>)",
        note);
  } else {
    metadata.text.push_back(
        {format.name == "tiff" || format.name == "exr" ? "Description" : "Comment", note});
  }
}

std::string stamped_renderer(const Metadata& metadata) {
  for (const TextEntry& entry : metadata.text) {
    if (std::string renderer = after_lead(entry.value); !renderer.empty()) return renderer;
  }
  return after_lead(metadata.xmp);
}

}  // namespace postfx
