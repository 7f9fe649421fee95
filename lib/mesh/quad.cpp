#include "mesh/quad.h"

namespace postfx {
namespace {

std::shared_ptr<const Mesh> quad_from(float least) {
  Mesh mesh;
  for (const float v : {0.0F, 1.0F}) {
    for (const float u : {0.0F, 1.0F}) {
      mesh.vertices.push_back(
          {.position = {u > 0 ? 1 : least, v > 0 ? 1 : least, 0}, .uv = {u, v}});
    }
  }
  mesh.indices = {0, 1, 2, 2, 1, 3};
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

const std::shared_ptr<const Mesh>& clip_quad() {
  static const auto kQuad = quad_from(-1);
  return kQuad;
}

const std::shared_ptr<const Mesh>& unit_quad() {
  static const auto kQuad = quad_from(0);
  return kQuad;
}

}  // namespace postfx
