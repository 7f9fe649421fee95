#pragma once

#include "image/codec.h"

namespace postfx {

Picture decode_bmp(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode_bmp(const Picture& picture, const Format& format, const EncodeOptions& options);

/// An icon's picture: a BMP without its file header, followed by a mask of holes.
Image decode_icon_bitmap(Bytes bitmap, ImageAllocator& allocator);

}  // namespace postfx
