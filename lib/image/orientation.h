#pragma once

#include "image/image.h"

namespace postfx {

/// The image as it is meant to be seen, given its EXIF orientation from 1 to 8.
Image upright(Image stored, int orientation);

}  // namespace postfx
