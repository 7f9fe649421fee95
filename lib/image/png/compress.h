#pragma once

#include <vector>

#include "image/image.h"

namespace postfx::png {

/// The image's rows, filtered and deflated: one zlib stream, in pieces that each fit a chunk.
std::vector<Buffer> compress_raster(const Image& image, int threads);

}  // namespace postfx::png
