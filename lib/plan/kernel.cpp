#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/overloaded.h"
#include "glsl/embedded.h"
#include "plan/dispatch.h"
#include "plan/heads.h"
#include "plan/stages.h"

namespace postfx {
namespace {

std::string_view image_format(Depth depth) {
  return is_floating(depth) ? "rgba32f" : depth == Depth::kUint16 ? "rgba16" : "rgba8";
}

std::string declarations(const Plan& plan, const Kernel& kernel) {
  std::string text = fmt::format(
      "#version 450\n"
      "layout(local_size_x = {}, local_size_y = {}) in;\n"
      "layout(location = 0) uniform ivec4 pf_tile[{}];\n"
      "layout(binding = 0, {}) writeonly uniform image2D pf_output;\n",
      kGroupSize.width, kGroupSize.height, kFixedUniforms + kernel.inputs.size(),
      image_format(plan.textures[plan.texture_of[kernel.output]]));
  for (std::size_t unit = 0; unit < kernel.inputs.size(); ++unit) {
    text += fmt::format("layout(binding = {0}) uniform sampler2D pf_input{0};\n", unit);
  }
  return text;
}

std::set<std::size_t> units_of(const Plan& plan, const Kernel& kernel) {
  using Index = std::optional<std::size_t>;
  std::set<std::size_t> units;
  for (const PassId step : kernel.steps) {
    const Index unit = std::visit(Overloaded{[](const PointOp& op) { return op.function.unit; },
                                             [](const AreaOp& op) { return op.function.unit; },
                                             [](const SpreadOp& op) { return op.weight.unit; },
                                             [](const auto&) { return Index{}; }},
                                  plan.steps[step].operation);
    if (unit) units.insert(*unit);
  }
  return units;
}

void append_library(glsl::Source& shader, std::string_view path) {
  shader.append(embedded_text(glsl::embedded_shaders(), path), {std::string(path), 1});
}

}  // namespace

glsl::Source write_kernel(const std::vector<Unit>& units, const Plan& plan, const Kernel& kernel) {
  Emitter out(plan, kernel);
  const Block& block = kernel.block;
  out.line("if (pf_idle()) return;");
  Emitter::Origin origin{
      out.declare("ivec2", fmt::format("pf_block(ivec2({}, {}), {})", block.size.width,
                                       block.size.height, block.row_stride)),
      "PF_BOUNDS"};
  std::string tap;
  if (kernel.head)
    tap = write_head(*kernel.head, head_shape(plan.steps[*kernel.head], units), out, origin);

  // All stores come last. Between stores llvmpipe must load every texture's description afresh.
  for (const Point pixel : pixels_of(block)) out.value(kernel.output, origin, pixel);
  for (const Point pixel : pixels_of(block)) {
    out.line(fmt::format("pf_store({}, {});", Emitter::position(origin, pixel),
                         out.value(kernel.output, origin, pixel)));
  }

  const std::set<std::size_t> used = units_of(plan, kernel);
  const auto any_unit = [&](auto test) {
    return std::ranges::any_of(
        used, [&](std::size_t index) { return std::invoke(test, units[index].outline); });
  };
  if (any_unit(&glsl::Outline::has_loops)) out.line("pf_check_loops();");
  if (!tap.empty()) out.line("pf_check_reach();");

  glsl::Source shader;
  shader.append(declarations(plan, kernel));
  append_library(shader, "lib/kernel.glsl");
  append_library(shader, "lib/faults.glsl");
  append_library(shader, "lib/colour.glsl");
  // A file's area functions are compiled into the kernels of its other stages too, uncalled.
  shader.append(tap.empty() ? "vec4 pf_tap(ivec2 offset) { return vec4(0.0); }" : tap);
  append_library(shader, "lib/tap.glsl");
  if (any_unit(&glsl::Outline::has_variables)) shader.append("bool pf_placed = pf_place_early();");
  for (const std::size_t index : used) {
    const Unit& unit = units[index];
    shader.append(unit.code, unit.outline.globals, glsl::unit_prefix(static_cast<int>(index)));
  }
  shader.append("void main() {\n" + out.text() + "}");
  return shader;
}

}  // namespace postfx
