#pragma once

#include "image/codec.h"
#include "image/jpeg/markers.h"

namespace postfx::jpeg {

/// Has a decoder that has read its header give a smaller picture, where a resize is coming that
/// would hide the difference.
Picture::Shrink choose_shrink(jpeg_decompress_struct& decoder, const Metadata& metadata,
                              const ImageAllocator& allocator);

}  // namespace postfx::jpeg
