#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/overloaded.h"
#include "glsl/embedded.h"
#include "plan/dispatch.h"
#include "plan/heads.h"
#include "plan/stages.h"

namespace postfx {
namespace {

std::string_view image_format(TexelFormat format) {
  using enum TexelFormat::Sample;
  const auto sample = format.sample;
  return sample == kUnorm8    ? "rgba8"
         : sample == kUnorm16 ? "rgba16"
         : sample == kHalf    ? "rgba16f"
                              : "rgba32f";
}

std::string declarations(const Plan& plan, const Kernel& kernel) {
  std::string text = fmt::format(
      "#version 450\n"
      "layout(local_size_x = {}, local_size_y = {}) in;\n"
      "uniform ivec4 pf_tile[{}];\n"
      "layout(binding = 0, {}) writeonly uniform image2D pf_output;\n",
      kGroupSize.width, kGroupSize.height, kFixedUniforms + kernel.inputs.size(),
      image_format(plan.textures[plan.texture_of[kernel.output]].format));
  for (std::size_t unit = 0; unit < kernel.inputs.size(); ++unit) {
    text += fmt::format("uniform sampler2D {}{};\n", kInputPrefix, unit);
  }
  return text;
}

const Function* function_of(const Step& step) {
  return std::visit(Overloaded{[](const PointOp& op) { return &op.function; },
                               [](const AreaOp& op) { return &op.function; },
                               [](const SpreadOp& op) { return &op.weight; },
                               [](const ResampleOp& op) { return &op.weight; },
                               [](const auto&) -> const Function* { return nullptr; }},
                    step.operation);
}

/// For each unit that the kernel uses, the steps that its lookups read here.
using Lookups = std::map<std::string, PassId>;

std::map<std::size_t, Lookups> units_of(const Plan& plan, const Kernel& kernel) {
  std::map<std::size_t, Lookups> units;
  for (const PassId id : kernel.steps) {
    const Step& step = plan.steps[id];
    const Function* function = function_of(step);
    if (function == nullptr || !function->unit) continue;
    Lookups& lookups = units[*function->unit];
    auto input = step.inputs.end() - std::ssize(function->lookups);
    for (const std::string& name : function->lookups) lookups[name] = *input++;
  }
  return units;
}

void append_unit(const Unit& unit, const std::string& prefix, const Lookups& lookups,
                 const Emitter& out, Kernel& kernel) {
  for (const std::string& name : unit.lookups) {
    const auto found = lookups.find(name);
    kernel.shader.append(
        fmt::format("vec4 {}{}_at(ivec2 at) {{ return {}; }}", prefix, name,
                    found == lookups.end() ? "vec4(0.0)" : out.fetch(found->second, "at")));
  }
  kernel.shader.append(unit.code, unit.outline.globals, prefix);
  for (const auto& [name, value] : unit.uniforms) kernel.uniforms[prefix + name] = value;
}

}  // namespace

void write_kernel(const std::vector<Unit>& units, const Plan& plan, Kernel& kernel) {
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

  // Taking four pixels through each step together gives the processor work that it can overlap.
  const std::vector<Point> pixels = pixels_of(block);
  for (std::size_t first = 0; !kernel.head && first < pixels.size(); first += 4) {
    for (const PassId step : kernel.steps) {
      for (const Point pixel : std::span(pixels).subspan(first, 4)) out.value(step, origin, pixel);
    }
  }
  // All stores come last. Between stores llvmpipe must load every texture's description afresh.
  for (const Point pixel : pixels_of(block)) out.value(kernel.output, origin, pixel);
  const bool has_levels =
      plan.textures[plan.texture_of[kernel.output]].format.sample == TexelFormat::Sample::kUnorm8;
  for (const Point pixel : pixels_of(block)) {
    out.line(fmt::format("pf_store({}, {}({}));", Emitter::position(origin, pixel),
                         has_levels ? "pf_to_levels" : "",
                         out.value(kernel.output, origin, pixel)));
  }

  const std::map<std::size_t, Lookups> used = units_of(plan, kernel);
  const auto loops = [&](PassId step) {
    const Function* function = function_of(plan.steps[step]);
    return std::holds_alternative<ResampleOp>(plan.steps[step].operation) ||
           (function != nullptr && runs_alone(*function, units));
  };
  if (std::ranges::any_of(kernel.steps, loops)) out.line("pf_check_loops();");
  if (!tap.empty()) out.line("pf_check_reach();");

  glsl::Source& shader = kernel.shader;
  kernel.uniforms = out.uniforms();
  shader.append(declarations(plan, kernel) + out.uniform_declarations());
  for (const char* library : {"kernel.glsl", "loops.glsl", "colour.glsl"})
    glsl::append_library(shader, library);
  // A file's area functions are compiled into the kernels of its other stages too, uncalled.
  shader.append(tap.empty() ? "vec4 pf_tap(ivec2 offset) { return vec4(0.0); }" : tap);
  glsl::append_library(shader, "tap.glsl");
  if (std::ranges::any_of(
          used, [&](const auto& entry) { return units[entry.first].outline.has_variables; }))
    shader.append("bool pf_placed = pf_place_early();");
  for (const auto& [index, lookups] : used)
    append_unit(units[index], glsl::unit_prefix(static_cast<int>(index)), lookups, out, kernel);
  shader.append("void main() {\n" + out.text() + "}");
}

}  // namespace postfx
