#pragma once

// The world has x to the right and y up. The camera stands on +z and looks at the origin.

#include <glm/mat4x4.hpp>
#include <vector>

#include "base/geometry.h"

namespace postfx {

/// From here, the sphere of radius 1 spans 85% of the frame's shorter side.
constexpr double kUsualDistance = 3;

struct Placement {
  glm::dvec3 rotation = {0, 0, 0};  ///< Degrees about x, then y, then z.
  double scale = 1;
  glm::dvec2 position = {0.5, 0.5};  ///< In the frame, from 0 to 1 and from its top left.
  double distance = kUsualDistance;
};

/// OpenGL's usual three matrices, with clip y up.
struct Camera {
  glm::dmat4 model = glm::dmat4(1);
  glm::dmat4 view = glm::dmat4(1);
  glm::dmat4 projection = glm::dmat4(1);
  double near = 0.1;
  double far = 100;

  [[nodiscard]] glm::dvec4 eye() const;
};

/// The pixels that a length of 1 spans at a distance of 1.
double focal_length(Size frame);

/// The world's lengths are multiplied by `unit`, for hosts that count in pixels.
Camera camera_for(const Placement& placement, Size frame, double unit = 1);

/// Looks at the frame in pixels from its top left, with clip y down, through a lens of 60 degrees.
Camera pixel_camera(Size frame);

/// The same view for a target whose first row is its top.
Camera upside_down(Camera camera);

/// Column by column.
std::vector<double> numbers_of(const glm::dmat4& matrix);
/// The 3x3 matrix that turns normals as `matrix` turns a surface.
std::vector<double> normal_matrix_of(const glm::dmat4& matrix);

}  // namespace postfx
