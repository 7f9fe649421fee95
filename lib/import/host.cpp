#include "import/host.h"

namespace postfx {

Size viewport_of(const Use& use) {
  return use.graph.conditions().viewport.value_or(use.input_size());
}

TexelFormat display_format(const Use& use) {
  return TexelFormat::of(use.graph.conditions().source.depth);
}

PassId made_opaque(PassGraph& graph, PassId picture) {
  if (!graph.may_have_alpha(picture)) return picture;
  return graph.add({.label = "opaque",
                    .operation = PointOp::from_library("pf_copy", {}),
                    .inputs = {picture},
                    .opaque = true});
}

PassId with_input_alpha(const Use& use, PassId result) {
  PassGraph& graph = use.graph;
  if (graph.may_have_alpha(use.input)) {
    const PassId alpha = use.stretched(use.input, graph.size_of(result), "bilinear");
    return graph.add(
        {"input's alpha", PointOp::from_library("pf_with_alpha", {}), {result, alpha}});
  }
  return made_opaque(graph, result);
}

}  // namespace postfx
