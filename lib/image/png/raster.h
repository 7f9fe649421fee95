#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "image/image.h"
#include "image/png/chunks.h"

namespace postfx::png {

/// How a file stores its pixels: what IHDR, PLTE and tRNS say together.
struct Layout {
  Size size;
  std::size_t bits = 0;      ///< In a sample.
  std::size_t channels = 0;  ///< In the file; 1 for palette indices.
  bool indexed = false;
  bool interlaced = false;
  std::vector<std::array<std::uint8_t, 4>> palette;
  bool palette_has_alpha = false;
  /// The one colour that is transparent, scaled like the decoded samples.
  std::optional<std::array<std::uint16_t, 3>> colour_key;

  static Layout read(std::span<const Chunk> chunks);
  [[nodiscard]] Description description() const;
};

/// Fills `image` from the data of a run of IDAT or fdAT chunks.
void decode_raster(const Layout& layout, std::span<const Bytes> data, Image& image);

}  // namespace postfx::png
