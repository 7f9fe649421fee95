#include <map>

#include "plan/stages.h"

namespace postfx {

void assign_textures(Plan& plan) {
  plan.textures = {plan.source.depth};
  plan.texture_of.assign(plan.steps.size(), 0);

  std::vector<const Kernel*> last_reader(plan.steps.size());
  for (const Kernel& kernel : plan.kernels) {
    for (const PassId input : kernel.inputs) last_reader[input] = &kernel;
  }

  // Between kernels everything is a 32-bit float, so nothing is clamped or rounded. A texture is
  // reused only at its own scale, lest a small picture claim a large one.
  std::multimap<double, std::size_t> free_by_width;
  for (const Kernel& kernel : plan.kernels) {
    const bool is_result = &kernel == &plan.kernels.back();
    const auto free = free_by_width.find(plan.steps[kernel.output].extent.width);
    if (is_result || free == free_by_width.end()) {
      plan.texture_of[kernel.output] = plan.textures.size();
      plan.textures.push_back(is_result ? plan.result.depth : Depth::kFloat);
    } else {
      plan.texture_of[kernel.output] = free_by_width.extract(free).mapped();
    }
    for (const PassId input : kernel.inputs) {
      if (input != 0 && last_reader[input] == &kernel) {
        free_by_width.emplace(plan.steps[input].extent.width, plan.texture_of[input]);
      }
    }
  }
}

}  // namespace postfx
