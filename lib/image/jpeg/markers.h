#pragma once

// jpeglib.h needs FILE and size_t to be declared first.
#include <cstdio>

#include <jpeglib.h>

#include "image/picture.h"

namespace postfx::jpeg {

/// Call before the header is read.
void keep_markers(jpeg_decompress_struct& decoder);
Metadata read_metadata(jpeg_decompress_struct& decoder);

/// Starts compression, and writes the metadata where it belongs: before the pixels.
void start_with_metadata(jpeg_compress_struct& encoder, const Metadata& metadata);

}  // namespace postfx::jpeg
