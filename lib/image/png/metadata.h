#pragma once

#include <span>

#include "image/picture.h"
#include "image/png/chunks.h"

namespace postfx::png {

Metadata read_metadata(std::span<const Chunk> chunks);
void write_metadata(Buffer& file, const Metadata& metadata);

}  // namespace postfx::png
