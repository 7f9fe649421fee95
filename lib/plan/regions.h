#pragma once

#include <cstddef>
#include <vector>

#include "plan/plan.h"

namespace postfx {

/// For each step, the part of it that one tile of the result depends on.
std::vector<Rect> regions_for(const Plan& plan, const Rect& tile);

struct TileLimits {
  int longest_side = 0;   ///< Of a texture: a hard limit.
  std::size_t bytes = 0;  ///< Of all textures together: an aim, which wide reaches overrule.
};

/// Tiles that cover the result. Every pixel comes out the same however the picture is cut.
/// Throws if the passes need a texture past the hard limit.
std::vector<Rect> cut_tiles(const Plan& plan, const TileLimits& limits);

/// The size that each of the plan's textures must have for these regions.
std::vector<Size> texture_sizes(const Plan& plan, const std::vector<Rect>& regions);

/// Whether any tile reads the source outside its own place, so that it must not be overwritten.
bool tiles_share_source(const Plan& plan, const std::vector<Rect>& tiles);

}  // namespace postfx
