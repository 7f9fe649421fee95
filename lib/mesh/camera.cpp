#include "mesh/camera.h"

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace postfx {
namespace {

constexpr double kLensDegrees = 45;  // across the frame's shorter side
const glm::dmat4 kIdentity(1);

void aim(Camera& camera, Size frame, double focal) {
  const double right = frame.width / 2.0 * camera.near / focal;
  const double top = frame.height / 2.0 * camera.near / focal;
  camera.projection = glm::frustum(-right, right, -top, top, camera.near, camera.far);
}

}  // namespace

glm::dvec4 Camera::eye() const { return glm::inverse(view)[3]; }

double focal_length(Size frame) {
  return std::min(frame.width, frame.height) / 2.0 / std::tan(glm::radians(kLensDegrees / 2));
}

Camera camera_for(const Placement& placement, Size frame, double unit) {
  const double focal = focal_length(frame);
  const double distance = placement.distance * unit;
  const glm::dvec2 shift =
      (placement.position - 0.5) * glm::dvec2(frame.width, -frame.height) * distance / focal;
  Camera camera;
  camera.model = glm::translate(kIdentity, {shift, 0});
  for (const int axis : {2, 1, 0}) {
    camera.model = glm::rotate(camera.model, glm::radians(placement.rotation[axis]),
                               glm::dvec3(kIdentity[axis]));
  }
  camera.model = glm::scale(camera.model, glm::dvec3(placement.scale * unit));
  camera.view = glm::translate(kIdentity, {0, 0, -distance});
  camera.near = distance / 30;
  camera.far = distance + 97 * unit * std::max(placement.scale, 1.0);
  aim(camera, frame, focal);
  return camera;
}

Camera pixel_camera(Size frame) {
  const double distance = frame.height / 2.0 / std::tan(glm::radians(30.0));
  Camera camera{.near = distance / 10, .far = distance * 10};
  camera.view = glm::translate(kIdentity, {-frame.width / 2.0, -frame.height / 2.0, -distance});
  aim(camera, frame, distance);
  return camera;
}

Camera upside_down(Camera camera) {
  camera.projection = glm::scale(kIdentity, {1, -1, 1}) * camera.projection;
  return camera;
}

std::vector<double> numbers_of(const glm::dmat4& matrix) {
  return {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16};
}

std::vector<double> normal_matrix_of(const glm::dmat4& matrix) {
  const glm::dmat3 turn = glm::inverseTranspose(glm::dmat3(matrix));
  return {glm::value_ptr(turn), glm::value_ptr(turn) + 9};
}

}  // namespace postfx
