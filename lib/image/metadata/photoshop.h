#pragma once

// Photoshop's "image resources": the home of IPTC captions and of clipping paths in JPEG, TIFF and
// PSD files.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace postfx::photoshop {

enum ResourceId : std::uint32_t {
  kResolution = 0x03ED,
  kChannelNames = 0x03EE,
  kIptc = 0x0404,
  kOldThumbnail = 0x0409,
  kThumbnail = 0x040C,
  kProfile = 0x040F,
  kTransparentIndex = 0x0417,
  kVersion = 0x0421,
  kExif = 0x0422,
  kXmp = 0x0424,
};

/// Empty where it is absent.
std::string_view find_resource(std::string_view resources, ResourceId id);

/// Without the thumbnails, and without what Metadata has a field for.
std::string lasting_resources(std::string_view resources);

/// Adds IPTC records, unless there are some.
void add_iptc(std::string& resources, std::string_view iptc);

/// Says in XMP what the IPTC records say and it does not.
void copy_iptc_to_xmp(std::string_view resources, std::string& xmp);

}  // namespace postfx::photoshop
