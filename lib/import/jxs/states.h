#pragma once

#include <array>

#include "import/jxs/document.h"
#include "import/stages/scene.h"

namespace postfx::jxs {

/// The picture on a texture unit.
struct Unit {
  Size size;
  bool is_rectangle = true;

  /// From 0..1 with v up to the sampler's own coordinates, which run down.
  [[nodiscard]] glm::dmat4 matrix() const;
};

constexpr int kUnits = 8;
using Units = std::array<Unit, kUnits>;

/// Sets the attribute or uniform of a param that has a `state`. Throws for an unknown one.
void supply_state(const Param& param, const Scene& scene, const Units& units, PassGraph& graph,
                  Draw& draw);

}  // namespace postfx::jxs
