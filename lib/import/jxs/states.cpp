#include "import/jxs/states.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "import/stages/uniforms.h"

namespace postfx::jxs {
namespace {

/// A state's name with `n` for its digit, and that digit.
std::pair<std::string, std::size_t> without_number(std::string state) {
  const std::size_t digit = state.find_first_of("01234567");
  if (digit == std::string::npos) return {state, 0};
  const auto number = static_cast<std::size_t>(std::exchange(state[digit], 'n') - '0');
  return {state, number};
}

template <class Result>
std::optional<Result> look_up(const std::map<std::string, Result>& table, const std::string& name) {
  const auto found = table.find(name);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::variant<VertexField, Value>> attribute_of(const std::string& state) {
  return look_up<std::variant<VertexField, Value>>({{"POSITION", VertexField::kPosition},
                                                    {"NORMAL", VertexField::kNormal},
                                                    {"TEXCOORD", VertexField::kUv},
                                                    {"TEXCOORDn", VertexField::kUv},
                                                    {"COLOR", VertexField::kColour},
                                                    {"TANGENT", Value{1, 0, 0}},
                                                    {"BITANGENT", Value{0, 1, 0}},
                                                    {"VERTEX_ATTR", Value{0, 0, 0, 0}},
                                                    {"VERTEX_ATTRn", Value{0, 0, 0, 0}}},
                                                   state);
}

std::optional<glm::dmat4> matrix_of(std::string_view state, const Camera& camera,
                                    const Unit& unit) {
  if (state.starts_with("PREV_")) state.remove_prefix(5);
  const auto& [model, view, projection, near, far] = camera;
  return look_up<glm::dmat4>({{"WORLD_MATRIX", model},
                              {"VIEW_MATRIX", view},
                              {"MODELVIEW_MATRIX", view * model},
                              {"PROJECTION_MATRIX", projection},
                              {"CAM_PROJECTION_MATRIX", projection},
                              {"VIEW_PROJECTION_MATRIX", projection * view},
                              {"MODELVIEW_PROJECTION_MATRIX", projection * view * model},
                              {"LIGHT_VIEWPROJ_MATRIXn", projection * view},
                              {"TEXTUREn_MATRIX", unit.matrix()}},
                             std::string(state));
}

std::optional<Value> clock_value(const std::string& state, PassGraph& graph) {
  if (state == "TIME" || state == "GLOBAL_TIME") return Value{graph.moment().time};
  if (state == "DELTA_TIME") return Value{graph.moment().delta};
  if (state == "FRAME" || state == "CONTEXT_FRAME")
    return Value{static_cast<double>(graph.moment().frame)};
  if (state == "DATE") return glsl::date_at(graph.moment().time);
  return std::nullopt;
}

/// Only the first light is on.
std::optional<Value> scene_value(const std::string& state, std::size_t number, const Scene& scene,
                                 const Unit& unit) {
  const Camera& camera = scene.camera;
  const glm::dvec4 eye = scene.is_solid ? camera.eye() : glm::dvec4(0, 0, kUsualDistance, 1);
  const glm::dvec4 light = scene.light();
  const glm::dvec3 shine = -glm::normalize(glm::dvec3(light));
  const double on = number == 0 ? 1 : 0;
  return look_up<Value>(
      {{"NORMAL_MATRIX", normal_matrix_of(camera.view * camera.model)},
       {"TEXDIMn", value_of(unit.size)},
       {"VIEWPORT", value_of(scene.frame)},
       {"INVERSE_VIEWPORT", {1.0 / scene.frame.width, 1.0 / scene.frame.height}},
       {"CAMERA_POSITION", {eye.x, eye.y, eye.z, 1}},
       {"CAMERA_DIRECTION", {0, 0, -1}},
       {"FAR_CORNER",
        {camera.far / camera.projection[0][0], camera.far / camera.projection[1][1], -camera.far}},
       {"NEAR_CLIP", {camera.near}},
       {"FAR_CLIP", {camera.far}},
       {"LIGHTn_POSITION", {light.x, light.y, light.z, 1}},
       {"LIGHTn_DIRECTION", {shine.x, shine.y, shine.z}},
       {"LIGHTn_AMBIENT", {0, 0, 0, 1}},
       {"LIGHTn_DIFFUSE", {on, on, on, 1}},
       {"LIGHTn_SPECULAR", {on, on, on, 1}},
       {"LIGHTn_CUTOFF", {180}},
       {"LIGHTn_EXPONENT", {0}},
       {"LIGHT_RANGEn", {camera.far}},
       {"AMBIENT", {0.2, 0.2, 0.2, 1}},
       {"DIFFUSE", {0.8, 0.8, 0.8, 1}},
       {"SPECULAR", {0, 0, 0, 1}},
       {"EMISSION", {0, 0, 0, 1}},
       {"COLORn", {1, 1, 1, 1}}},
      state);
}

/// The uniform block of Max's physically based materials: a white one, under the scene's light.
Uniforms pbr_block(const Scene& scene) {
  const glm::dvec4 light = scene.light();
  const glm::dvec3 shine = -glm::normalize(glm::dvec3(light));
  return {{"pbrmtl.diffuse", {1, 1, 1, 1}},
          {"pbrlight[0].color", {1, 1, 1, 1}},
          {"pbrlight[0].position", {light.x, light.y, light.z, 1}},
          {"pbrlight[0].spotDir", {shine.x, shine.y, shine.z}},
          {"pbrlight[0].spotCosCutoff", {-1}},
          {"pbrlight[0].constAtten", {1}}};
}

}  // namespace

glm::dmat4 Unit::matrix() const {
  const double width = is_rectangle ? size.width : 1;
  const double height = is_rectangle ? size.height : 1;
  return {width, 0, 0, 0, 0, -height, 0, 0, 0, 0, 1, 0, 0, height, 0, 1};
}

void supply_state(const Param& param, const Scene& scene, const Units& units, PassGraph& graph,
                  Draw& draw) {
  const auto [state, number] = without_number(param.state);
  if (state == "TEXTUREn") return;  // the caller binds the samplers
  if (state == "PBR") return draw.uniforms.merge(pbr_block(scene));
  if (const auto attribute = attribute_of(state)) {
    draw.attributes[param.name] = *attribute;
    if (state == "COLOR") draw.uniforms[param.name] = {1, 1, 1, 1};
  } else if (std::optional<glm::dmat4> matrix = matrix_of(state, scene.camera, units.at(number))) {
    if (param.transform.starts_with("INVERSE")) matrix = glm::inverse(*matrix);
    if (param.transform.ends_with("TRANSPOSE")) matrix = glm::transpose(*matrix);
    draw.uniforms[param.name] = numbers_of(*matrix);
  } else if (const auto time = clock_value(state, graph)) {
    draw.uniforms[param.name] = *time;
  } else if (const auto value = scene_value(state, number, scene, units.at(number))) {
    draw.uniforms[param.name] = *value;
  } else {
    throw Error::fatal(
        fmt::format("{}: the state '{}' is not supported", param.location.text(), param.state));
  }
}

}  // namespace postfx::jxs
