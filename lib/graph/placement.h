#pragma once

// The parameters that choose a mesh and place it, which every front end offers alike.

#include <map>
#include <optional>

#include "graph/effect.h"
#include "mesh/camera.h"

namespace postfx {

/// Takes a built-in shape or a model file.
Parameter mesh_parameter(const std::string& name);

/// `mesh`, `rotate`, `scale`, `position`, `distance` and `detail`.
const std::vector<Parameter>& placement_parameters();

/// Adds those. One whose name is taken becomes `pass.NAME`. `presets` replaces their defaults, of
/// which `mesh` has none.
void add_placement(std::vector<Parameter>& parameters,
                   const std::map<std::string, std::string>& presets = {});

struct PlacedMesh {
  std::shared_ptr<const Mesh> mesh;
  Placement placement;
  Sampling::Wrap wrap;  ///< What its texture coordinates expect.
};

/// What those parameters ask for in a frame of this size; nothing without `mesh`.
std::optional<PlacedMesh> placed_mesh(const Use& use, Size frame);

}  // namespace postfx
