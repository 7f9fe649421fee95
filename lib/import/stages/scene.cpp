#include "import/stages/scene.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "import/host.h"
#include "import/painted_table.h"
#include "import/stages/old_geometry.h"
#include "import/web_shader.h"
#include "mesh/quad.h"

namespace postfx {
namespace {

const std::shared_ptr<const Table>& grey_sky() {
  static const auto kSky = painted_table(TextureShape::kCube, {1, 1}, 6, 4, [](int, int, int face) {
    const double level = face == 2 ? 0.8 : face == 3 ? 0.25 : 0.5;  // up, down, around
    return Texel{level, level, level, 1};
  });
  return kSky;
}

}  // namespace

glm::dvec4 Scene::light() const {
  const double distance = is_solid ? glm::length(glm::dvec3(camera.eye())) : kUsualDistance;
  return {distance * glm::dvec3(0.7, 1, 1.3), 1};
}

Scene flat_scene(Size frame) { return {frame, clip_quad()}; }

Scene scene_of(const Use& use, Size frame, double unit) {
  const std::optional<PlacedMesh> placed = placed_mesh(use, frame);
  if (!placed) return flat_scene(frame);
  return {frame, placed->mesh, camera_for(placed->placement, frame, unit), true, placed->wrap};
}

void add_scene_parameters(std::vector<Parameter>& parameters, const Stages& stages) {
  add_placement(parameters);
  if (stages.lacks_geometry_layout())
    std::ranges::copy(geometry_parameters(), std::back_inserter(parameters));
  parameters.push_back(output_alpha_parameter());
}

ScenePass::ScenePass(const Use& use, const Scene& scene, const Stages& stages,
                     std::string definitions)
    : use_(use), scene_(scene), stages_(stages) {
  if (stages.lacks_geometry_layout()) definitions += geometry_layout(use);
  const Camera& camera = scene.camera;
  const glm::dvec4 light = scene.light();
  draw = {.program = stages.program(definitions),
          .uniforms = {{"pf_model", numbers_of(camera.model)},
                       {"pf_view", numbers_of(camera.view)},
                       {"pf_projection", numbers_of(camera.projection)},
                       {"pf_light", {light.x, light.y, light.z, light.w}}},
          .mesh = scene.mesh,
          .attributes = {{"pf_vertex", VertexField::kPosition},
                         {"pf_normal", VertexField::kNormal},
                         {"pf_uv", VertexField::kUv},
                         {"pf_color", VertexField::kColour}},
          .depth_test = scene.is_solid};
}

void ScenePass::bind(const std::string& sampler, PassId picture, Sampling sampling) {
  const DeclaredUniform* declared = stages_.uniform(sampler);
  if (declared != nullptr && declared->type == "samplerCube") {
    draw.textures[sampler] = {grey_sky()};
    return;
  }
  draw.textures[sampler] = bind_input(pass_, picture, sampling);
}

PassId ScenePass::add(const std::string& label, Space space, TexelFormat format) {
  const bool is_solid = scene_.is_solid;
  if (is_solid) draw.blend = space.premultiplied ? Draw::Blend::kOver : Draw::Blend::kStraightOver;
  pass_.label = label;
  pass_.operation = DrawOp{scene_.frame, format, {std::move(draw)}, {}, {}, is_solid};
  pass_.space = space;
  const PassId drawn = use_.graph.add(std::move(pass_));
  if (!is_solid || space.premultiplied) return drawn;
  return use_.graph.add(
      {label + ".straight", PointOp::from_library("pf_unpremultiply", {}), {drawn}, space});
}

PassId with_scene_alpha(const Use& use, const Scene& scene, const ShaderRun& run) {
  return with_chosen_alpha(use, run,
                           scene.is_solid ? made_opaque(use.graph, use.input) : use.input);
}

}  // namespace postfx
