#include "plan/regions.h"

#include <fmt/format.h>

#include <cmath>

#include "base/overloaded.h"
#include "base/text.h"
#include "plan/stages.h"

namespace postfx {
namespace {

constexpr double kLongestSide = 1 << 24;

/// Forgives the rounding of a division that is later undone.
int whole_pixels(double length) { return static_cast<int>(std::ceil(length - 1e-6)); }

Extent scaled(const Extent& input, double scale) {
  Extent extent{{}, input.width * scale, input.height * scale, input.anchor};
  if (extent.width > kLongestSide || extent.height > kLongestSide) {
    throw Error(
        fmt::format("the result would be over the limit of {} pixels a side", kLongestSide));
  }
  extent.bounds = Rect::of({whole_pixels(extent.width), whole_pixels(extent.height)});
  return extent;
}

Extent extent_of(const Step& step, const Plan& plan) {
  if (step.inputs.empty()) {
    const Size size = plan.source.size;
    return {Rect::of(size), static_cast<double>(size.width), static_cast<double>(size.height)};
  }
  const Extent& input = plan.steps[step.inputs.front()].extent;
  return std::visit(
      Overloaded{
          [&](const ReduceOp& reduce) {
            Extent cells = scaled(input, 1.0 / reduce.factor);
            if (reduce.margin == 0) cells.anchor = reduce.anchor;
            if (reduce.anchor == Anchor::kBottomLeft) {
              cells.overhang = cells.bounds.bottom * reduce.factor - input.bounds.bottom;
            }
            cells.bounds = cells.bounds.grown(reduce.margin, reduce.margin);
            return cells;
          },
          [&](const EnlargeOp& enlarge) { return scaled(input, enlarge.factor); },
          [&](const SpreadOp& spread) {
            Extent pixels = scaled(input, spread.zoom);
            if (input.anchor == Anchor::kBottomLeft) {
              pixels.overhang = input.bounds.bottom * spread.zoom - pixels.bounds.bottom;
            }
            return Extent{pixels.bounds, static_cast<double>(pixels.bounds.right),
                          static_cast<double>(pixels.bounds.bottom), Anchor::kTopLeft,
                          pixels.overhang};
          },
          [&](const auto&) {
            return Extent{input.bounds, input.width, input.height, input.anchor};
          },
      },
      step.operation);
}

Rect grown_along(const Rect& region, Axis axis, int reach) {
  return axis == Axis::kX ? region.grown(reach, 0) : region.grown(0, reach);
}

/// The cells that hold a region's pixels.
Rect cells_of(const Rect& region, int factor, int overhang) {
  return {floor_div(region.left, factor), floor_div(region.top + overhang, factor),
          ceil_div(region.right, factor), ceil_div(region.bottom + overhang, factor)};
}

/// What computing `region` of a step reads of an input that has these bounds.
Rect region_read(const Step& step, const Rect& region, const Rect& bounds) {
  const int overhang = step.extent.overhang;
  const Rect read = std::visit(
      Overloaded{
          [&](const AreaOp& area) {
            return area.reach ? region.grown(*area.reach, *area.reach) : bounds;
          },
          [&](const MeanOp& mean) {
            return grown_along(region, mean.axis, mean.radius * mean.spacing);
          },
          [&](const FilterOp& filter) {
            return grown_along(region, filter.axis, static_cast<int>(filter.weights.size() / 2));
          },
          [&](const ReduceOp& reduce) {
            const int factor = reduce.factor;
            return Rect{region.left * factor, region.top * factor - overhang, region.right * factor,
                        region.bottom * factor - overhang};
          },
          [&](const EnlargeOp& enlarge) { return cells_of(region, enlarge.factor, 0).grown(1, 1); },
          [&](const SpreadOp& spread) {
            // The centre may be the next cell.
            return cells_of(region, spread.zoom, overhang)
                .grown(spread.reach + 1, spread.reach + 1);
          },
          [&](const auto&) { return region; },
      },
      step.operation);
  return read.clamped(bounds);
}

/// What the tile in the middle of the picture, which has neighbours all round, asks for.
struct Demand {
  Size longest;
  std::size_t bytes = 0;
  Size source;
};

Demand demand_of(const Plan& plan, Size tile) {
  const Size whole = plan.result.size;
  const Point corner{(whole.width - tile.width) / 2, (whole.height - tile.height) / 2};
  const std::vector<Rect> regions =
      regions_for(plan, {corner.x, corner.y, corner.x + tile.width, corner.y + tile.height});
  const std::vector<Size> sizes = texture_sizes(plan, regions);
  Demand demand{{}, 0, regions.front().size()};
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    demand.longest = {std::max(demand.longest.width, sizes[i].width),
                      std::max(demand.longest.height, sizes[i].height)};
    demand.bytes += static_cast<std::size_t>(sizes[i].area()) * bytes_per_pixel(plan.textures[i]);
  }
  return demand;
}

/// Halves the tile until it fits the limits, or until halving mostly repeats work on its borders.
Size choose_tile(const Plan& plan, const TileLimits& limits) {
  // Other tiles than the middle one may straddle a few more cells.
  const int longest = limits.longest_side - limits.longest_side / 16;
  const Size whole = plan.result.size;
  Size tile = whole;
  while (true) {
    const Demand now = demand_of(plan, tile);
    const Size narrower{ceil_div(tile.width, 2), tile.height};
    const Size shorter{tile.width, ceil_div(tile.height, 2)};
    const bool too_wide =
        now.longest.width > (tile.width == whole.width ? limits.longest_side : longest);
    const bool too_tall =
        now.longest.height > (tile.height == whole.height ? limits.longest_side : longest);
    if (too_wide || too_tall) {
      if ((too_wide ? tile.width : tile.height) <= limits.longest_side / 64) {
        throw Error(fmt::format(
            "the passes need {} of it at once, and this device's limit is {} pixels a side",
            to_string(now.longest), limits.longest_side));
      }
      tile = too_wide ? narrower : shorter;
      continue;
    }
    if (now.bytes <= limits.bytes) return tile;
    const Demand if_narrower = demand_of(plan, narrower);
    const Demand if_shorter = demand_of(plan, shorter);
    const bool narrow = if_narrower.source.area() < if_shorter.source.area();
    // The tighter memory is, the more repeated work is worth it.
    const double saving = static_cast<double>((narrow ? if_narrower : if_shorter).bytes) /
                          static_cast<double>(now.bytes);
    if (saving > (now.bytes > 32 * limits.bytes ? 0.7 : 0.53)) return tile;
    tile = narrow ? narrower : shorter;
  }
}

}  // namespace

void measure(Plan& plan) {
  for (Step& step : plan.steps) {
    step.extent = extent_of(step, plan);
    for (const PassId input : step.inputs) {
      if (plan.steps[input].extent.bounds == plan.steps[step.inputs.front()].extent.bounds)
        continue;
      throw Error(fmt::format("the inputs of {} differ in size", step.label));
    }
  }
  plan.result.size = plan.steps.back().extent.bounds.size();
}

std::vector<Rect> regions_for(const Plan& plan, const Rect& tile) {
  std::vector<Rect> regions(plan.steps.size());
  regions.back() = tile;
  for (PassId id = plan.steps.size() - 1; id > 0; --id) {
    for (const PassId input : plan.steps[id].inputs) {
      regions[input] = regions[input].joined(
          region_read(plan.steps[id], regions[id], plan.steps[input].extent.bounds));
    }
  }
  return regions;
}

std::vector<Size> texture_sizes(const Plan& plan, const std::vector<Rect>& regions) {
  std::vector<Size> sizes(plan.textures.size());
  const auto hold = [&](PassId step) {
    Size& size = sizes[plan.texture_of[step]];
    size = {std::max(size.width, regions[step].size().width),
            std::max(size.height, regions[step].size().height)};
  };
  hold(0);
  for (const Kernel& kernel : plan.kernels) hold(kernel.output);
  return sizes;
}

std::vector<Rect> cut_tiles(const Plan& plan, const TileLimits& limits) {
  const Size whole = plan.result.size;
  const Size tile = choose_tile(plan, limits);
  std::vector<Rect> tiles;
  for (int top = 0; top < whole.height; top += tile.height) {
    for (int left = 0; left < whole.width; left += tile.width) {
      tiles.push_back({left, top, std::min(left + tile.width, whole.width),
                       std::min(top + tile.height, whole.height)});
    }
  }
  return tiles;
}

}  // namespace postfx
