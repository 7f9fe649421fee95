#include <fmt/format.h>

#include <algorithm>

#include "base/overloaded.h"
#include "glsl/embedded.h"
#include "plan/dispatch.h"
#include "plan/heads.h"
#include "plan/stages.h"

namespace postfx {
namespace {

/// Every GL 4.5 driver allows eight images and storage buffers. Two are the output and the faults.
constexpr std::size_t kMostImageInputs = 6;

/// Empty for the formats that only draws write.
std::string_view image_format(TexelFormat format) {
  constexpr std::array<std::string_view, 4> kNames = {"rgba8", "rgba16", "rgba16f", "rgba32f"};
  const auto index = static_cast<std::size_t>(format.sample);
  return format.channels == 4 && index < kNames.size() ? kNames.at(index) : "";
}

// An input is an image where it can be. llvmpipe reads floats from one in a third of the time that
// it takes through a sampler.
std::string declarations(const Plan& plan, const Kernel& kernel) {
  const auto format_of = [&](PassId step) {
    return image_format(plan.textures[plan.texture_of[step]].format);
  };
  const Size group = kernel.block.group();
  std::string text = fmt::format(
      "#version 450\n"
      "layout(local_size_x = {}, local_size_y = {}) in;\n"
      "uniform ivec4 pf_tile[{}];\n"
      "{} {};\n",
      group.width, group.height, kFixedUniforms + kernel.inputs.size(),
      writes_words(plan, kernel)
          ? "layout(r32ui) writeonly uniform uimage2D"
          : fmt::format("layout({}) writeonly uniform image2D", format_of(kernel.output)),
      kOutputName);
  for (std::size_t unit = 0; unit < kernel.inputs.size(); ++unit) {
    const std::string_view format = format_of(kernel.inputs[unit]);
    const bool is_image = unit < kMostImageInputs && !format.empty();
    text += fmt::format(
        fmt::runtime(is_image
                         ? "layout({2}) readonly uniform image2D {0}{1};\n"
                           "vec4 pf_read{1}(ivec2 at) {{ return imageLoad({0}{1}, at); }}\n"
                         : "uniform sampler2D {0}{1};\n"
                           "vec4 pf_read{1}(ivec2 at) {{ return texelFetch({0}{1}, at, 0); }}\n"),
        kInputPrefix, unit, format);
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

// llvmpipe branches to load a uniform, and LLVM orders code badly across branches. In a loop or
// under a condition it also loads one for each lane. So all are loaded first, into a sum that is
// then masked away.
std::string opening(const Kernel& kernel) {
  std::string sum = "pf_sum(PF_BOUNDS) + pf_sum(pf_tile[0])";
  for (std::size_t unit = 0; unit < kernel.inputs.size(); ++unit)
    sum += fmt::format(" + pf_sum(PF_INPUT_REGION({}))", unit);
  for (const auto& [name, value] : kernel.uniforms) {
    if (value.size() == 1) sum += " + " + name;
    if (value.size() > 1 && value.size() <= 4)
      sum += fmt::format(" + dot({}, vec{}(1.0))", name, value.size());
  }
  const auto [size, row_stride] = kernel.block;
  return fmt::format(
      "  ivec2 pf_first = pf_block(ivec2({}, {}), {}) + (floatBitsToInt({}) & PF_ZERO);\n"
      "  if (pf_idle()) return;\n",
      size.width, size.height, row_stride, sum);
}

}  // namespace

void write_kernel(const std::vector<Unit>& units, const Plan& plan, Kernel& kernel) {
  Emitter out(plan, kernel);
  const Block& block = kernel.block;
  Emitter::Origin origin{"pf_first", "PF_BOUNDS"};
  const std::string tap =
      kernel.head
          ? write_head(*kernel.head, head_shape(plan.steps[*kernel.head], units), out, origin)
          : "";

  // All stores come last. Between stores llvmpipe must load every texture's description afresh.
  const std::vector<Point> pixels = pixels_of(block);
  const std::vector<std::string> results = out.values(kernel.output, origin, pixels);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    out.line(fmt::format("PF_STORE({}, {}({}));", Emitter::position(origin, pixels[i]),
                         writes_words(plan, kernel) ? "pf_levels" : "", results[i]));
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
  shader.append("void main() {\n" + opening(kernel) + out.text() + "}");
}

}  // namespace postfx
