#include "mesh/model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/error.h"
#include "base/module.h"
#include "base/text.h"
#include "mesh/camera.h"
#include "mesh/shapes.h"

namespace postfx {
namespace {

glm::dvec3 position_of(const Mesh::Vertex& vertex) {
  return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

/// A vertex without texture coordinates gets the picture as if projected from the front.
Mesh fitted(ModelFile file) {
  Mesh& mesh = file.mesh;
  if (mesh.indices.empty()) throw Error("it holds no triangles");
  glm::dvec3 least(HUGE_VAL);
  glm::dvec3 most(-HUGE_VAL);
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    if (!std::isfinite(glm::length(position_of(vertex))))
      throw Error("a vertex's position is not a finite number");
    least = glm::min(least, position_of(vertex));
    most = glm::max(most, position_of(vertex));
  }
  const glm::dvec3 centre = (least + most) / 2.0;
  double radius = 0;
  for (const Mesh::Vertex& vertex : mesh.vertices)
    radius = std::max(radius, glm::distance(position_of(vertex), centre));
  if (radius == 0) throw Error("all its vertices lie at one point");

  const glm::dvec3 extent = glm::max(most - least, radius * 1e-9);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const glm::dvec3 offset = position_of(mesh.vertices[i]) - centre;
    const glm::vec3 position = offset / radius;
    const glm::vec3 share = offset / extent + 0.5;
    mesh.vertices[i].position = {position.x, position.y, position.z};
    if (file.lacks_uv[i]) mesh.vertices[i].uv = {share.x, share.y};
  }
  return std::move(mesh);
}

Mesh read_model(const Path& path) {
  try {
    if (read_file(path, 1).size() == 0) throw Error("the file is empty");
    ModelFile file =
        (*static_cast<const ModelReader*>(module_symbol("models", "postfx_models")))(path);
    for (const Path& part : file.files) std::ignore = read_file(part, 1);  // for the ReadLog
    return fitted(std::move(file));
  } catch (const Error& error) {
    throw error.within(path.string());
  }
}

}  // namespace

const std::vector<std::string>& Model::shape_names() {
  static const std::vector<std::string> kNames = {"grid", "sphere", "torus", "cube"};
  return kNames;
}

Model::Model(const std::string& name, const Path& folder) : name_(name) {
  if (std::ranges::count(shape_names(), name) > 0) return;
  if (name.find_first_of("./") == std::string::npos && !file_id(folder / name))
    throw Error(fmt::format("unknown mesh '{}'{}", name, suggestion(name, shape_names())));
  read_ = std::make_shared<const Mesh>(read_model(folder / name));
  tiles_ = std::ranges::any_of(read_->vertices, [](const Mesh::Vertex& vertex) {
    return std::max(std::abs(vertex.uv[0] - 0.5), std::abs(vertex.uv[1] - 0.5)) > 0.501;
  });
}

std::shared_ptr<const Mesh> Model::mesh(int detail, Size frame) const {
  if (read_) return read_;
  if (name_ != "grid") frame = {};
  return shapes_.get({detail, frame.width, frame.height}, [&] {
    if (name_ == "sphere") return std::make_shared<const Mesh>(sphere_mesh(detail));
    if (name_ == "torus") return std::make_shared<const Mesh>(torus_mesh(detail));
    if (name_ == "cube") return std::make_shared<const Mesh>(cube_mesh(detail));
    const double half_pixel = kUsualDistance / focal_length(frame) / 2;
    return std::make_shared<const Mesh>(
        grid_mesh(frame.width * half_pixel, frame.height * half_pixel, detail));
  });
}

}  // namespace postfx
