#include "import/glsl/hosts.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/text.h"
#include "import/stages/uniforms.h"
#include "mesh/shapes.h"

namespace postfx::plain {
namespace {

/// Cells across a frame whose vertices a shader may move.
constexpr int kGridDetail = 192;

Uniforms scene_uniforms(const Scene& scene) {
  const auto& [model, view, projection, near, far] = scene.camera;
  Uniforms uniforms;
  for (const auto& [name, matrix] : {std::pair{"model", model},
                                     {"view", view},
                                     {"projection", projection},
                                     {"modelView", view * model},
                                     {"modelViewProjection", projection * view * model}}) {
    uniforms[name + std::string("Matrix")] = numbers_of(matrix);
    uniforms[std::string("u_") + name + "Matrix"] = numbers_of(matrix);
  }
  const glm::dvec4 eye = scene.camera.eye();
  const glm::dvec4 light = scene.light();
  uniforms.merge(Uniforms{{"mvp", numbers_of(projection * view * model)},
                          {"textureMatrix", numbers_of(glm::dmat4(1))},
                          {"u_normalMatrix", normal_matrix_of(view * model)},
                          {"u_camera", {eye.x, eye.y, eye.z}},
                          {"u_cameraDistance", {eye.z}},
                          {"u_cameraNearClip", {near}},
                          {"u_cameraFarClip", {far}},
                          {"u_light", {light.x, light.y, light.z}},
                          {"u_lightColor", {1, 1, 1}},
                          {"u_lightIntensity", {1}},
                          {"u_pixelDensity", {1}},
                          {"globalColor", {1, 1, 1, 1}},
                          {"usingTexture", {1}},
                          {"usingColors", {0}},
                          {"bitmapText", {0}}});
  return uniforms;
}

}  // namespace

Host likely_host(const Stages& stages) {
  const auto mentions_one_of = [&](std::string_view names) {
    return std::ranges::any_of(words(names), [&](auto name) { return stages.mentions(name); });
  };
  if (mentions_one_of("VertexData prevFrame prevPass spectrum")) return Host::kKodeLife;
  if (mentions_one_of("u_resolution u_tex0 a_position v_texcoord"))
    return stages.mentions("mvp") ? Host::kKodeLife : Host::kGlslViewer;
  if (mentions_one_of("sampler2DRect modelViewProjectionMatrix modelViewMatrix texCoordVarying "
                      "src_tex_unit0 globalColor gl_Vertex ftransform gl_TexCoord")) {
    return Host::kOpenFrameworks;
  }
  return stages.mentions("resolution") && stages.mentions("fragColor") ? Host::kKodeLife
                                                                       : Host::kGlslViewer;
}

glsl::Names hosts_uniforms(const Stages& stages) {
  glsl::Names names;
  for (const auto& [name, value] : scene_uniforms(flat_scene({1, 1}))) names.insert(name);
  for (const DeclaredUniform& uniform : stages.uniforms()) {
    if (uniform.is_sampler()) names.insert(uniform.name + "Resolution");
  }
  return names;
}

void set_host_names(const Scene& scene, Draw& draw) {
  draw.uniforms.merge(scene_uniforms(scene));
  // openFrameworks binds these four to the first four locations.
  for (const auto& [names, field] : {std::pair{"0 position a_position", VertexField::kPosition},
                                     {"1 color a_color", VertexField::kColour},
                                     {"2 normal a_normal", VertexField::kNormal},
                                     {"3 texcoord a_texcoord", VertexField::kUv}}) {
    for (const std::string_view name : words(names)) draw.attributes[std::string(name)] = field;
  }
}

Scene PixelScenes::scene(const Use& use, const Stages& stages, Size frame) const {
  // With this unit, a length in the world at the mesh's centre is as many pixels.
  Scene scene = scene_of(use, frame, focal_length(frame) / kUsualDistance);
  scene.camera = scene.is_solid ? upside_down(scene.camera) : pixel_camera(frame);
  const auto first = std::ranges::find_if(stages.uniforms(), &DeclaredUniform::is_sampler);
  const Size span = first != stages.uniforms().end() && first->type == "sampler2DRect"
                        ? use.graph.size_of(picture_for(use, first->name))
                        : Size{1, 1};
  const auto from = scene.is_solid ? scene.mesh : nullptr;
  scene.mesh = meshes_.get({from, frame.width, frame.height, span.width, span.height}, [&] {
    Mesh mesh =
        from ? *from
             : grid_mesh(frame.width, frame.height, stages.has_own_vertices() ? kGridDetail : 1);
    for (Mesh::Vertex& vertex : mesh.vertices) {
      const auto [u, v] = vertex.uv;
      const auto times = [](float share, int side) { return share * static_cast<float>(side); };
      if (!from) vertex.position = {times(u, frame.width), times(v, frame.height), 0};
      vertex.uv = {times(u, span.width), times(from ? 1 - v : v, span.height)};
    }
    return std::make_shared<const Mesh>(std::move(mesh));
  });
  return scene;
}

}  // namespace postfx::plain
