#include "plan/plan.h"

#include <fmt/format.h>

#include "base/text.h"
#include "plan/stages.h"

namespace postfx {
namespace {

std::string describe(const Description& picture) {
  constexpr std::array kChannels = {"", "grey", "grey and alpha", "RGB", "RGBA"};
  return fmt::format("{} {}, {}{}, {}{}", to_string(picture.size),
                     kChannels.at(static_cast<std::size_t>(picture.channels())),
                     name_of(picture.depth), is_floating(picture.depth) ? "" : "-bit",
                     picture.encoding.linear ? "linear" : "encoded",
                     picture.alpha && picture.encoding.premultiplied ? ", premultiplied" : "");
}

std::string shaders_of(const Kernel& kernel, const Step& output) {
  if (!output.is_draw()) return kernel.shader.text();
  std::string text;
  for (const Draw& draw : std::get<DrawOp>(output.operation).draws) {
    const Program& program = *draw.program;
    text += program.vertex.text() + program.geometry.text() + program.fragment.text() +
            program.compute.text();
  }
  return text;
}

}  // namespace

Plan make_plan(const PassGraph& graph, const Description& target, const PlanOptions& options) {
  Plan plan;
  plan.source = graph.conditions().source;
  lower(graph, target, options, plan);
  measure(plan);
  fuse(graph.units, options.fuse, plan);
  assign_textures(plan);
  for (Kernel& kernel : plan.kernels) {
    if (!plan.steps[kernel.output].is_draw()) write_kernel(graph.units, plan, kernel);
  }
  return plan;
}

std::string describe(const Plan& plan, bool shaders) {
  std::string text = fmt::format("source    t0: {}\n", describe(plan.source));
  for (PassId id = 1; id < plan.steps.size(); ++id) {
    const Step& step = plan.steps[id];
    if (step.is_leaf())
      text += fmt::format("picture   t{}: {}, {}\n", plan.texture_of[id],
                          to_string(step.extent.bounds.size()), step.label);
  }
  int number = 0;
  for (const Kernel& kernel : plan.kernels) {
    std::vector<std::string> reads;
    reads.reserve(kernel.inputs.size());
    for (const PassId input : kernel.inputs)
      reads.push_back(fmt::format("t{}", plan.texture_of[input]));
    const Step& output = plan.steps[kernel.output];
    text += fmt::format("{:<6} {:<2} {} -> t{}: {}{}\n          {}\n",
                        output.is_draw() ? "draw" : "kernel", ++number, fmt::join(reads, ", "),
                        plan.texture_of[kernel.output], to_string(output.extent.bounds.size()),
                        output.is_draw() ? "" : ", in blocks of " + to_string(kernel.block.size),
                        kernel.label);
    if (shaders) text += fmt::format("\n{}\n", shaders_of(kernel, output));
  }
  for (const auto& [key, step] : plan.memories)
    text += fmt::format("remember  t{}\n", plan.texture_of[step]);
  return text + fmt::format("result    t{}: {}\n", plan.texture_of.back(), describe(plan.result));
}

}  // namespace postfx
