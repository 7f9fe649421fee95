#include "import/carried_alpha.h"

#include "import/host.h"

namespace postfx {
namespace {

enum class Choice { kAuto, kShader, kInput };

}  // namespace

Parameter output_alpha_parameter() {
  return {.name = "output_alpha",
          .help = "Whose alpha the result has; auto is the shader's, but never fills a cut-out.",
          .type = Parameter::Type::kChoice,
          .preset = "auto",
          .choices = {"auto", "shader", "input"}};
}

PassId with_chosen_alpha(const Use& use, const ShaderRun& run, PassId coverage) {
  PassGraph& graph = use.graph;
  const auto choice =
      static_cast<Choice>(static_cast<int>(use.arguments.at("output_alpha").value->front()));
  const PassId result = run([](PassId picture) { return picture; }, use.key);
  if (choice == Choice::kInput) return with_input_alpha(use, result);
  if (choice == Choice::kShader || !graph.may_have_alpha(coverage)) return result;
  const PassId own = run(
      [&](PassId picture) {
        return graph.add({.label = "without alpha",
                          .operation = PointOp::from_library("pf_without_alpha", {}),
                          .inputs = {picture},
                          .alpha = Adds::kYes});
      },
      use.key + "/own alpha");
  return graph.add({"carried alpha",
                    PointOp::from_library("pf_mask_own_alpha", {}),
                    {result, own, use.stretched(coverage, graph.size_of(result), "bilinear")}});
}

}  // namespace postfx
