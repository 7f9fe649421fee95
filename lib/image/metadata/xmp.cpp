#include "image/metadata/xmp.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <optional>

#include "image/metadata/utf8.h"

namespace postfx {
namespace {

constexpr std::string_view kEmptyPacket =
    "<?xpacket begin=\"\xEF\xBB\xBF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n"
    R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">)"
    R"(<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
    "\n</rdf:RDF></x:xmpmeta>\n<?xpacket end=\"w\"?>";

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : as_utf8(text)) {
    if (c == '&' || c == '<' || c == '>') {
      xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t') {
      xml += c;
    }
  }
  return xml;
}

std::string content_of(XmpKind kind, const std::vector<std::string>& values) {
  if (kind == XmpKind::kText) return escaped(values.front());
  if (kind == XmpKind::kTranslatable) {
    return fmt::format(R"(<rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt>)",
                       escaped(values.front()));
  }
  std::string items;
  for (const std::string& value : values) items += "<rdf:li>" + escaped(value) + "</rdf:li>";
  return fmt::format("<rdf:{0}>{1}</rdf:{0}>", kind == XmpKind::kOrdered ? "Seq" : "Bag", items);
}

/// Gives each `<name>value</name>` and `name="value"` another value, or with none removes it.
void replace_property(std::string& xmp, const std::string& name,
                      const std::optional<std::string>& value) {
  const std::array<std::pair<std::string, std::string>, 3> spellings = {
      {{"<" + name + ">", "</" + name + ">"}, {name + "=\"", "\""}, {name + "='", "'"}}};
  for (const auto& [open, close] : spellings) {
    for (std::size_t at = xmp.find(open); at != std::string::npos; at = xmp.find(open, at)) {
      const std::size_t end = xmp.find(close, at + open.size());
      if (end == std::string::npos) break;
      // An attribute's name may be the end of a longer one.
      if (open.front() != '<' && at > 0 && static_cast<unsigned char>(xmp[at - 1]) > ' ') {
        at = end;
        continue;
      }
      const std::string text = value ? open + *value + close : "";
      xmp.replace(at, end + close.size() - at, text);
      at += text.size();
    }
  }
}

}  // namespace

void add_xmp_property(std::string& xmp, const XmpProperty& property,
                      const std::vector<std::string>& values) {
  static const std::map<std::string_view, std::string_view> kNamespaces = {
      {"dc", "http://purl.org/dc/elements/1.1/"},
      {"exif", "http://ns.adobe.com/exif/1.0/"},
      {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
      {"xmp", "http://ns.adobe.com/xap/1.0/"},
      {"xmpNote", "http://ns.adobe.com/xmp/note/"}};
  const std::string name(property.name);
  if (values.empty() || xmp.find(name + "=") != std::string::npos ||
      xmp.find("</" + name + ">") != std::string::npos) {
    return;
  }
  if (xmp.empty()) xmp = kEmptyPacket;
  const std::size_t end = xmp.rfind("</rdf:RDF>");
  if (end == std::string::npos) return;
  const std::string_view prefix = property.name.substr(0, name.find(':'));
  xmp.insert(end,
             fmt::format(R"(<rdf:Description rdf:about="" xmlns:{0}="{1}"><{2}>{3}</{2}>)"
                         "</rdf:Description>\n",
                         prefix, kNamespaces.at(prefix), name, content_of(property.kind, values)));
}

void remove_xmp_property(std::string& xmp, const std::string& name) {
  replace_property(xmp, name, std::nullopt);
}

void refresh_xmp(std::string& xmp, Size size) {
  // Previews, and pointers to the gain maps and videos that lay after the picture.
  for (const char* name :
       {"tiff:Orientation", "xmp:Thumbnails", "xap:Thumbnails", "GImage:Data", "hdrgm:Version",
        "Container:Directory", "GContainer:Directory", "GCamera:MotionPhoto", "Camera:MotionPhoto",
        "GCamera:MicroVideo", "GCamera:MicroVideoOffset"}) {
    remove_xmp_property(xmp, name);
  }
  for (const char* name : {"tiff:ImageWidth", "exif:PixelXDimension"})
    replace_property(xmp, name, std::to_string(size.width));
  for (const char* name : {"tiff:ImageLength", "exif:PixelYDimension"})
    replace_property(xmp, name, std::to_string(size.height));
}

}  // namespace postfx
