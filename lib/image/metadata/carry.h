#pragma once

#include "image/format.h"
#include "image/picture.h"

namespace postfx {

/// Readies metadata for a file of this format. What the format has no place for moves into EXIF or
/// XMP, and the blocks that only another format understands go.
void carry_metadata(Metadata& metadata, const Format& to);

}  // namespace postfx
