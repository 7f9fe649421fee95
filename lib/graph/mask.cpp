#include "graph/mask.h"

#include <fmt/format.h>

#include "base/text.h"

namespace postfx {

PassId add_mask(const Use& use, PassId picture) {
  const PassId fitted = use.stretched(picture, use.input_size(), "bilinear");
  return use.graph.add({.label = "mask",
                        .operation = PointOp::from_library("pf_mask", {}),
                        .inputs = {fitted},
                        .is_data = true});
}

PassId add_fade(const Use& use, PassId result, std::optional<PassId> mask, double opacity,
                Space space) {
  if (use.graph.size_of(result) != use.input_size()) {
    throw Error(fmt::format(
        "mask= and opacity= need a pass that keeps the size, and this one turns {} into {}",
        to_string(use.input_size()), to_string(use.graph.size_of(result))));
  }
  std::vector<PassId> inputs = {use.input, result};
  if (mask) inputs.push_back(add_mask(use, *mask));
  const bool any = space.curve == Space::Curve::kAny;
  return use.graph.add({"fade",
                        PointOp::from_library("pf_fade", {opacity}),
                        inputs,
                        {any ? Space::Curve::kMix : space.curve, true}});
}

}  // namespace postfx
