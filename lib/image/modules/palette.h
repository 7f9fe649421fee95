#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "image/image.h"

namespace postfx {

/// An 8-bit image as indices into at most 256 colours.
struct IndexedImage {
  std::vector<std::array<std::uint8_t, 3>> colours;
  std::optional<std::uint8_t> transparent;  ///< The index of pixels that are less than half opaque.
  std::vector<std::uint8_t> indices;
};

/// Exact where the image has few enough colours; else by median cut, with error diffusion.
IndexedImage index_colours(const Image& image);

}  // namespace postfx
