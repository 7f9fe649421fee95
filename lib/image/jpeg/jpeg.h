#pragma once

#include "image/codec.h"

namespace postfx {

Picture decode_jpeg(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode_jpeg(const Picture& picture, const Format& format, const EncodeOptions& options);

}  // namespace postfx
