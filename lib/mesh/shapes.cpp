#include "mesh/shapes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace postfx {
namespace {

using glm::dvec3;

struct SurfacePoint {
  dvec3 position;
  dvec3 normal;
};

std::array<float, 3> floats(const glm::vec3& v) { return {v.x, v.y, v.z}; }

/// The direction at a share of a full turn. Quarter turns are exact, so that seams and poles close.
std::pair<double, double> cos_sin(double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  if (turns * 4 == std::round(turns * 4))
    return {std::round(std::cos(angle)), std::round(std::sin(angle))};
  return {std::cos(angle), std::sin(angle)};
}

/// Seen from its front, u runs to the right and v upward.
void add_surface(Mesh& mesh, int columns, int rows,
                 const std::function<SurfacePoint(double u, double v)>& at) {
  const auto first = static_cast<int>(mesh.vertices.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const double u = static_cast<double>(column) / columns;
      const double v = static_cast<double>(row) / rows;
      const SurfacePoint point = at(u, v);
      mesh.vertices.push_back({floats(point.position),
                               floats(point.normal),
                               {static_cast<float>(u), static_cast<float>(v)}});
    }
  }
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    // Beside a pole, half of each cell has no area.
    if (mesh.vertices[a].position != mesh.vertices[b].position)
      mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto below = static_cast<std::uint32_t>(first + row * (columns + 1) + column);
      const auto above = below + static_cast<std::uint32_t>(columns + 1);
      add_triangle(below, below + 1, above);
      add_triangle(above + 1, above, below + 1);
    }
  }
}

void add_rectangle(Mesh& mesh, int columns, int rows, dvec3 centre, dvec3 right, dvec3 up) {
  const dvec3 normal = glm::normalize(glm::cross(right, up));
  add_surface(mesh, columns, rows, [&](double u, double v) {
    return SurfacePoint{centre + (2 * u - 1) * right + (2 * v - 1) * up, normal};
  });
}

}  // namespace

Mesh grid_mesh(double half_width, double half_height, int detail) {
  const auto cells = [&](double side) {
    const double share = side / std::max(half_width, half_height);
    return std::max(1, static_cast<int>(std::lround(detail * share)));
  };
  Mesh mesh;
  add_rectangle(mesh, cells(half_width), cells(half_height), {}, {half_width, 0, 0},
                {0, half_height, 0});
  return mesh;
}

Mesh sphere_mesh(int detail) {
  Mesh mesh;
  add_surface(mesh, std::max(detail, 3), std::max(detail / 2, 2), [](double u, double v) {
    const auto [forward, right] = cos_sin(u - 0.5);
    const auto [out, up] = cos_sin((v - 0.5) / 2);
    const dvec3 point = {out * right, up, out * forward};
    return SurfacePoint{point, point};
  });
  return mesh;
}

Mesh torus_mesh(int detail) {
  constexpr double kTube = 0.3;
  Mesh mesh;
  add_surface(mesh, std::max(detail, 3), std::max(detail / 2, 3), [&](double u, double v) {
    const auto [up, right] = cos_sin(u - 0.5);
    const auto [forward, out] = cos_sin(v - 0.5);
    const dvec3 spoke = {right, up, 0};
    const dvec3 normal = out * spoke + dvec3(0, 0, forward);
    return SurfacePoint{(1 - kTube) * spoke + kTube * normal, normal};
  });
  return mesh;
}

Mesh cube_mesh(int detail) {
  const dvec3 x = {1, 0, 0};
  const dvec3 y = {0, 1, 0};
  const dvec3 z = {0, 0, 1};
  const int cells = std::max(detail / 4, 1);
  constexpr double kHalf = std::numbers::inv_sqrt3;
  Mesh mesh;
  for (const auto& [right, up] : {std::pair{x, y}, {-z, y}, {-x, y}, {z, y}, {x, -z}, {x, z}})
    add_rectangle(mesh, cells, cells, kHalf * glm::cross(right, up), kHalf * right, kHalf * up);
  return mesh;
}

}  // namespace postfx
