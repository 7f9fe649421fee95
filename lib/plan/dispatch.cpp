#include "plan/dispatch.h"

namespace postfx {
namespace {

std::array<int, 4> corners(const Rect& rect) {
  return {rect.left, rect.top, rect.right - 1, rect.bottom - 1};
}

}  // namespace

Dispatch dispatch_for(const Plan& plan, const Kernel& kernel, const std::vector<Rect>& regions) {
  const Rect& region = regions[kernel.output];
  const Step& output = plan.steps[kernel.output];
  const Step& head = plan.steps[kernel.head.value_or(kernel.output)];
  const auto [block, row_stride] = kernel.block;

  // Blocks lie on the picture's grid, not the tile's, so a pixel's arithmetic is the same in any
  // tile.
  const Point start{floor_div(region.left, block.width) * block.width,
                    floor_div(region.top, block.height) * block.height};
  const int columns = ceil_div(region.right - start.x, block.width);
  const int rows = ceil_div(region.bottom - start.y, block.height * row_stride) * row_stride;

  Dispatch dispatch{{{start.x, start.y, region.left, region.top},
                     {columns, rows, head.extent.overhang, 2},
                     corners(output.extent.bounds),
                     corners(plan.steps[head.inputs.front()].extent.bounds)},
                    {ceil_div(columns, kGroupSize.width), ceil_div(rows, kGroupSize.height)}};
  for (const PassId input : kernel.inputs) dispatch.uniforms.push_back(corners(regions[input]));
  return dispatch;
}

}  // namespace postfx
