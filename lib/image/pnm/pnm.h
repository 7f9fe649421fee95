#pragma once

#include "image/codec.h"

namespace postfx {

/// PBM, PGM and PPM in text or binary, PAM and PFM. Pictures that follow each other are frames.
Picture decode_pnm(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode_pnm(const Picture& picture, const Format& format, const EncodeOptions& options);

}  // namespace postfx
