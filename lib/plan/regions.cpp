#include "plan/regions.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "base/overloaded.h"
#include "base/text.h"
#include "plan/stages.h"

namespace postfx {
namespace {

Rect grown_along(const Rect& region, Axis axis, int reach) {
  return axis == Axis::kX ? region.grown(reach, 0) : region.grown(0, reach);
}

/// The cells that hold a region's pixels.
Rect cells_of(const Rect& region, int factor, int overhang) {
  return {floor_div(region.left, factor), floor_div(region.top + overhang, factor),
          ceil_div(region.right, factor), ceil_div(region.bottom + overhang, factor)};
}

/// The pixels that hold a range of positions, and one more on each side for rounding.
std::pair<int, int> pixels_over(double least, double most) {
  const auto pixel = [](double position) {
    return static_cast<int>(std::floor(std::clamp(position, -1e9, 1e9)));
  };
  return {pixel(least) - 1, pixel(most) + 2};
}

Rect mapped(const Rect& region, const Mapping& mapping) {
  const auto range = [&](std::size_t row) {
    const auto m = std::span(mapping.matrix).subspan(3 * row);
    const auto [left, right] = std::minmax({m[0] * region.left, m[0] * region.right});
    const auto [top, bottom] = std::minmax({m[1] * region.top, m[1] * region.bottom});
    return pixels_over(left + top + m[2], right + bottom + m[2]);
  };
  return {range(0).first, range(1).first, range(0).second, range(1).second};
}

Rect resampled(Rect region, const ResampleOp& resample, const Extent& input) {
  const Sweep sweep = sweep_of(resample, input);
  const auto ends = resample.axis == Axis::kX ? std::tie(region.left, region.right)
                                              : std::tie(region.top, region.bottom);
  const auto [first, last] = ends;
  std::tie(first, last) = pixels_over(sweep.start + first * sweep.step - sweep.radius,
                                      sweep.start + last * sweep.step + sweep.radius + 1);
  return region;
}

/// What computing `region` of a step reads of an input.
Rect region_read(const Step& step, const Rect& region, const Extent& input) {
  const Rect& bounds = input.bounds;
  const int overhang = step.extent.overhang;
  const Rect read = std::visit(
      Overloaded{
          [&](const AreaOp& area) {
            if (!area.reach) return bounds;
            return (area.mapping ? mapped(region, *area.mapping) : region)
                .grown(*area.reach, *area.reach);
          },
          [&](const ResampleOp& resample) { return resampled(region, resample, input); },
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
    demand.bytes += static_cast<std::size_t>(sizes[i].area()) * plan.textures[i].format.bytes();
  }
  return demand;
}

/// The largest tile, by halving, whose textures the device can hold.
Size tile_within(const Plan& plan, int longest_side) {
  constexpr int kLeast = 8;
  const Size whole = plan.result.size;
  const auto excess = [&](Size tile) {
    // Other tiles than the middle one may straddle a few more cells.
    const int limit = tile == whole ? longest_side : longest_side - longest_side / 16;
    const Size longest = demand_of(plan, tile).longest;
    return std::max(longest.width - limit, 0) + std::max(longest.height - limit, 0);
  };
  const Size least =
      plan.whole ? whole : Size{std::min(whole.width, kLeast), std::min(whole.height, kLeast)};
  Size tile = whole;
  while (excess(tile) > 0) {
    if (excess(least) > 0) {
      throw Error(fmt::format(
          "the passes need {} of it at once, and this device's limit is {} pixels a side",
          to_string(demand_of(plan, least).longest), longest_side));
    }
    // A pass may turn the picture, so only a trial tells which side matters.
    const bool narrow = std::pair{excess({least.width, tile.height}), tile.height} <
                        std::pair{excess({tile.width, least.height}), tile.width};
    int& side = narrow ? tile.width : tile.height;
    side = ceil_div(side, 2);
  }
  return tile;
}

/// Halves the tile until it fits the limits, or until halving mostly repeats work on its borders.
Size choose_tile(const Plan& plan, const TileLimits& limits) {
  Size tile = tile_within(plan, limits.longest_side);
  while (true) {
    const Demand now = demand_of(plan, tile);
    const Size narrower{ceil_div(tile.width, 2), tile.height};
    const Size shorter{tile.width, ceil_div(tile.height, 2)};
    if (plan.whole || now.bytes <= limits.bytes) return tile;
    const Demand if_narrower = demand_of(plan, narrower);
    const Demand if_shorter = demand_of(plan, shorter);
    // Each row costs some pixels more, for work groups that overhang its end.
    const auto work = [](Size source) { return Size{source.width + 256, source.height}.area(); };
    const bool narrow = work(if_narrower.source) < work(if_shorter.source);
    // The tighter memory is, the more repeated work is worth it.
    const double saving = static_cast<double>((narrow ? if_narrower : if_shorter).bytes) /
                          static_cast<double>(now.bytes);
    if (saving > (now.bytes > 32 * limits.bytes ? 0.7 : 0.53)) return tile;
    tile = narrow ? narrower : shorter;
  }
}

}  // namespace

void measure(Plan& plan) {
  plan.whole = !plan.memories.empty();
  for (Step& step : plan.steps) {
    step.extent = extent_of(
        step.operation, step.inputs.empty() ? Extent{} : plan.steps[step.inputs.front()].extent);
    plan.whole = plan.whole || step.is_draw() || std::holds_alternative<RecallOp>(step.operation);
  }
  plan.result.size = plan.steps.back().extent.bounds.size();
}

std::vector<Rect> regions_for(const Plan& plan, const Rect& tile) {
  std::vector<Rect> regions(plan.steps.size());
  regions.back() = tile;
  for (const auto& [key, step] : plan.memories) regions[step] = plan.steps[step].extent.bounds;
  for (PassId id = plan.steps.size() - 1; id > 0; --id) {
    const Step& step = plan.steps[id];
    if (regions[id].empty()) continue;
    for (std::size_t i = 0; i < step.inputs.size(); ++i) {
      const Extent& input = plan.steps[step.inputs[i]].extent;
      const bool all = plan.whole || i + lookup_count(step.operation) >= step.inputs.size();
      Rect& region = regions[step.inputs[i]];
      region = region.joined(all ? input.bounds : region_read(step, regions[id], input));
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
  for (PassId id = 0; id < plan.steps.size(); ++id) {
    if (plan.steps[id].is_leaf()) hold(id);
  }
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

bool tiles_share_source(const Plan& plan, const std::vector<Rect>& tiles) {
  return std::ranges::any_of(tiles, [&](const Rect& tile) {
    return tile.joined(regions_for(plan, tile).front()) != tile;
  });
}

}  // namespace postfx
