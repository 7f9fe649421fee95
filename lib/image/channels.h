#pragma once

#include <cstdint>

#include "image/image.h"

namespace postfx {

// Files hold one to four channels (grey, grey and alpha, RGB, RGBA); an Image always holds four.

/// Fills row `y` from samples that have the image's depth and `channels` channels, in the machine's
/// byte order. May read `Buffer::kSlack` bytes past them.
void unpack_row(const std::uint8_t* packed, int channels, Image& image, int y);

/// The reverse. May write `Buffer::kSlack` bytes past the row.
void pack_row(const Image& image, int y, int channels, std::uint8_t* packed);

/// Turns big-endian 16-bit samples into the machine's, or back.
void swap_big_endian_16(std::uint8_t* samples, std::size_t bytes);

bool is_grey(const Image& image);
bool is_opaque(const Image& image);

}  // namespace postfx
