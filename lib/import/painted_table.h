#pragma once

#include <array>
#include <functional>
#include <memory>

#include "graph/texels.h"
#include "image/image.h"

namespace postfx {

/// Red, green, blue and alpha, from 0 to 1.
using Texel = std::array<double, 4>;

/// An 8-bit table that holds the first `channels` of what `paint` gives. z is the layer or face.
std::shared_ptr<const Table> painted_table(TextureShape shape, Size size, int layers, int channels,
                                           const std::function<Texel(int x, int y, int z)>& paint);

/// A 2-D table of one colour.
std::shared_ptr<const Table> plain_table(Size size, int channels, Texel colour);

Texel texel_at(const Image& image, int x, int y);

}  // namespace postfx
