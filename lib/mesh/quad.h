#pragma once

#include <memory>

#include "mesh/mesh.h"

namespace postfx {

/// The square from -1 to 1, with uv from 0 to 1 in the same directions.
const std::shared_ptr<const Mesh>& clip_quad();

/// The square from 0 to 1, with uv equal to its position.
const std::shared_ptr<const Mesh>& unit_quad();

}  // namespace postfx
