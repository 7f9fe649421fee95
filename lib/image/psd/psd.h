#pragma once

#include "image/codec.h"

namespace postfx {

/// The merged picture that Photoshop saves beside the layers, from PSD or PSB.
Picture decode_psd(Bytes file, const Format& format, ImageAllocator& allocator);

}  // namespace postfx
