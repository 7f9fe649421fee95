#pragma once

#include "import/painted_table.h"

namespace postfx::shadertoy {

/// A texel of an atlas laid out as Shadertoy's font is: 16 x 16 cells of 64 pixels, by character
/// code from the top left. Red is coverage, alpha 0.5 plus the distance to the outline in cells,
/// and green and blue that distance's slope. It has ASCII, and a box for any other character.
Texel font_texel(int x, int y, int z);

}  // namespace postfx::shadertoy
