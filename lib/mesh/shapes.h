#pragma once

// The built-in meshes. Each faces +z, and has v = 0 at the bottom. All but the grid just fit in the
// sphere of radius 1.

#include "mesh/mesh.h"

namespace postfx {

/// A rectangle around the origin, with `detail` nearly square cells along its longer side.
Mesh grid_mesh(double half_width, double half_height, int detail);

/// These have `detail` cells around.
Mesh sphere_mesh(int detail);
Mesh torus_mesh(int detail);
Mesh cube_mesh(int detail);

}  // namespace postfx
