#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace postfx {

/// Triangles, whose fronts run counter-clockwise.
struct Mesh {
  struct Vertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{0, 0, 1};
    std::array<float, 2> uv{};
    std::array<float, 4> colour{1, 1, 1, 1};
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

}  // namespace postfx
