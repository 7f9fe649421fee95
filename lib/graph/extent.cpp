#include "graph/extent.h"

#include <fmt/format.h>

#include <cmath>

#include "base/overloaded.h"

namespace postfx {
namespace {

constexpr double kLongestSide = 1 << 24;

/// Forgives the rounding of a division that is later undone.
int whole_pixels(double length) { return static_cast<int>(std::ceil(length - 1e-6)); }

Extent sized(double width, double height, Anchor anchor = Anchor::kTopLeft) {
  if (width > kLongestSide || height > kLongestSide) {
    throw Error(
        fmt::format("the result would be over the limit of {} pixels a side", kLongestSide));
  }
  return {Rect::of({whole_pixels(width), whole_pixels(height)}), width, height, anchor};
}

Extent sized(Size size) { return sized(size.width, size.height); }

Extent scaled(const Extent& input, double scale) {
  return sized(input.width * scale, input.height * scale, input.anchor);
}

}  // namespace

Sweep sweep_of(const ResampleOp& resample, const Extent& input) {
  const double length = resample.axis == Axis::kX ? input.width : input.height;
  const double step = resample.span * length / resample.length;
  const double unit = resample.widen ? std::max(step, 1.0) : 1;
  return {resample.from * length, step, unit, resample.support * unit};
}

Extent extent_of(const Operation& operation, const Extent& input) {
  const Extent same{input.bounds, input.width, input.height, input.anchor};
  return std::visit(
      Overloaded{
          [](const PictureOp& picture) {
            return scaled(sized(picture.description.size), 1.0 / picture.shrunk);
          },
          [](const RecallOp& recall) { return sized(recall.size); },
          [](const DrawOp& draw) { return sized(draw.size); },
          [&](const AreaOp& area) { return area.mapping ? sized(area.mapping->size) : same; },
          [&](const ResampleOp& resample) {
            return resample.axis == Axis::kX ? sized(resample.length, input.height)
                                             : sized(input.width, resample.length);
          },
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
            Extent pixels = sized(scaled(input, spread.zoom).bounds.size());
            if (input.anchor == Anchor::kBottomLeft) {
              pixels.overhang = input.bounds.bottom * spread.zoom - pixels.bounds.bottom;
            }
            return pixels;
          },
          [&](const auto&) { return same; },
      },
      operation);
}

}  // namespace postfx
