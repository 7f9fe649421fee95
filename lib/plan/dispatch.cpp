#include "plan/dispatch.h"

namespace postfx {

Dispatch dispatch_for(const Plan& plan, const Kernel& kernel, const std::vector<Rect>& regions) {
  const Rect& region = regions[kernel.output];
  const Step& output = plan.steps[kernel.output];
  const Step& head = plan.steps[kernel.before_head.value_or(kernel.head.value_or(kernel.output))];
  const auto [block, row_stride] = kernel.block;

  // Blocks lie on the picture's grid, not the tile's, so a pixel's arithmetic is the same in any
  // tile.
  const Point start{floor_div(region.left, block.width) * block.width,
                    floor_div(region.top, block.height) * block.height};
  const int columns = ceil_div(region.right - start.x, block.width);
  const int rows = ceil_div(region.bottom - start.y, block.height * row_stride) * row_stride;

  const Size group = kernel.block.group();
  Dispatch dispatch{kernel.uniforms,
                    {ceil_div(columns, group.width), ceil_div(rows, group.height)}};
  Value& tile = dispatch.uniforms["pf_tile"];
  const auto add = [&](std::array<int, 4> entry) {
    tile.insert(tile.end(), entry.begin(), entry.end());
  };
  const auto add_corners = [&](const Rect& rect) {
    add({rect.left, rect.top, rect.right - 1, rect.bottom - 1});
  };
  add({start.x, start.y, region.left, region.top});
  add({columns, rows, head.extent.overhang, 0});
  add_corners(output.extent.bounds);
  add_corners(plan.steps[head.inputs.front()].extent.bounds);
  for (const PassId input : kernel.inputs) add_corners(regions[input]);
  return dispatch;
}

}  // namespace postfx
