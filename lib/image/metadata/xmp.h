#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace postfx {

// XMP is edited as text, so that all the rest of it stays as its writer left it. Properties go by
// their customary prefixes.

enum class XmpKind { kText, kTranslatable, kOrdered, kUnordered };

struct XmpProperty {
  std::string_view name;  ///< With the prefix dc, exif, photoshop, xmp or xmpNote.
  XmpKind kind = XmpKind::kText;
};

/// Adds the property unless it is there already, and starts a packet if there is none.
void add_xmp_property(std::string& xmp, const XmpProperty& property,
                      const std::vector<std::string>& values);

void remove_xmp_property(std::string& xmp, const std::string& name);

/// Makes it true of an upright, edited picture of this size.
void refresh_xmp(std::string& xmp, Size size);

}  // namespace postfx
