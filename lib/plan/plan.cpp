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

}  // namespace

Plan make_plan(const PassGraph& graph, const Description& source, const Description& target,
               const PlanOptions& options) {
  Plan plan;
  plan.source = source;
  lower(graph, target, options, plan);
  measure(plan);
  fuse(graph.units, options.fuse, plan);
  assign_textures(plan);
  for (Kernel& kernel : plan.kernels) kernel.shader = write_kernel(graph.units, plan, kernel);
  return plan;
}

std::string describe(const Plan& plan, bool shaders) {
  std::string text = fmt::format("source    t0: {}\n", describe(plan.source));
  int number = 0;
  for (const Kernel& kernel : plan.kernels) {
    std::vector<std::size_t> reads;
    std::vector<std::string> labels;
    for (const PassId input : kernel.inputs) reads.push_back(plan.texture_of[input]);
    for (const PassId step : kernel.steps) labels.push_back(plan.steps[step].label);
    text += fmt::format("kernel {:<2} t{} -> t{}: {}, in blocks of {}\n          {}\n", ++number,
                        fmt::join(reads, ", t"), plan.texture_of[kernel.output],
                        to_string(plan.steps[kernel.output].extent.bounds.size()),
                        to_string(kernel.block.size), fmt::join(labels, " > "));
    if (shaders) text += "\n" + kernel.shader.text() + "\n";
  }
  return text + fmt::format("result    t{}: {}\n", plan.texture_of.back(), describe(plan.result));
}

}  // namespace postfx
