#pragma once

#include "image/codec.h"

namespace postfx {

// OpenImageIO 2.4 overruns its buffers on icons of some sizes.

/// The largest of the file's icons.
Picture decode_ico(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode_ico(const Picture& picture, const Format& format, const EncodeOptions& options);

}  // namespace postfx
