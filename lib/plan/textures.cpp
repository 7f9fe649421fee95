#include <map>
#include <set>

#include "plan/stages.h"

namespace postfx {
namespace {

std::set<PassId> steps_with_mipmaps(const Plan& plan) {
  std::set<PassId> steps;
  for (const Step& step : plan.steps) {
    const auto* operation = std::get_if<DrawOp>(&step.operation);
    if (operation == nullptr) continue;
    for (const Draw& draw : operation->draws) {
      for (const auto& [name, binding] : draw.textures) {
        const auto* input = std::get_if<std::size_t>(&binding.source);
        if (input != nullptr && binding.sampling.mipmaps) steps.insert(step.inputs.at(*input));
      }
    }
  }
  return steps;
}

}  // namespace

void assign_textures(Plan& plan) {
  const std::set<PassId> mipmapped = steps_with_mipmaps(plan);
  // Between kernels everything is a 32-bit float, so nothing is clamped or rounded.
  const auto kind_of = [&](PassId step) {
    return TextureKind{plan.steps[step].storage.value_or(TexelFormat{}), mipmapped.contains(step)};
  };
  const auto give_new = [&](PassId step) {
    plan.texture_of[step] = plan.textures.size();
    plan.textures.push_back(kind_of(step));
  };
  plan.texture_of.assign(plan.steps.size(), 0);
  for (PassId id = 0; id < plan.steps.size(); ++id) {
    if (plan.steps[id].is_leaf()) give_new(id);
  }

  std::vector<const Kernel*> last_reader(plan.steps.size());
  for (const Kernel& kernel : plan.kernels) {
    for (const PassId input : kernel.inputs) last_reader[input] = &kernel;
  }
  for (const auto& [key, step] : plan.memories) last_reader[step] = nullptr;

  // A texture is reused only at its own size, which draws need, and lest a small picture claim a
  // large one.
  const auto key_of = [&](PassId step) {
    return std::pair{plan.steps[step].extent.bounds.size(), kind_of(step)};
  };
  std::multimap<std::pair<Size, TextureKind>, std::size_t> spare;
  for (const Kernel& kernel : plan.kernels) {
    if (const auto found = spare.find(key_of(kernel.output)); found != spare.end()) {
      plan.texture_of[kernel.output] = spare.extract(found).mapped();
    } else {
      give_new(kernel.output);
    }
    for (const PassId input : kernel.inputs) {
      if (!plan.steps[input].is_leaf() && last_reader[input] == &kernel)
        spare.emplace(key_of(input), plan.texture_of[input]);
    }
  }
}

}  // namespace postfx
