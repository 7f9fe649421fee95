#pragma once

#include "image/codec.h"

namespace postfx {

/// Every colour type, depth and interlacing, and APNG.
Picture decode_png(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode_png(const Picture& picture, const Format& format, const EncodeOptions& options);

}  // namespace postfx
