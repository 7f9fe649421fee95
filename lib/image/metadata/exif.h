#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/picture.h"

namespace postfx {

// An EXIF block is edited where it lies. Rebuilding it would move the camera maker's own notes,
// which hold absolute offsets. A damaged block reads as having no tags.

constexpr std::string_view kExifPrefix{"Exif\0\0", 6};

/// JPEG puts a prefix before the TIFF header, and some programs copy it into other formats.
std::string without_exif_prefix(std::string_view block);

/// From 1 (upright) to 8.
int exif_orientation(const std::string& exif);
std::optional<Resolution> exif_resolution(const std::string& exif);

/// Makes EXIF and XMP true of an upright, edited picture of this size: no rotation, no thumbnail.
void refresh_metadata(Metadata& metadata, Size size);

}  // namespace postfx
