#include "graph/placement.h"

#include <algorithm>

#include "mesh/model.h"

namespace postfx {

Parameter mesh_parameter(const std::string& name) {
  return {.name = name,
          .help = "A built-in shape, or a model (OBJ, FBX, glTF)",
          .type = Parameter::Type::kFile,
          .choices = Model::shape_names(),
          .load = [](const std::string& text, const Path& folder) -> std::any {
            return std::make_shared<const Model>(text, folder);
          }};
}

const std::vector<Parameter>& placement_parameters() {
  using enum Parameter::Type;
  static const std::vector<Parameter> kParameters = {
      mesh_parameter("mesh"),
      {"rotate", "Turns the mesh: degrees about x, then y, then z", kVec3, "0,0,0"},
      {"scale", "Enlarges the mesh", kFloat, "1", {{0.001, 1000}}},
      {"position", "Where the mesh's centre lies in the frame", kVec2, "0.5,0.5", {{-100, 100}}},
      {"distance",
       "Of the camera; a mesh's radius is 1",
       kFloat,
       typed({kUsualDistance}),
       {{0.01, 1000}}},
      {"detail", "Cells across a grid, or around another shape", kInt, "96", {{1, 2048}}}};
  return kParameters;
}

void add_placement(std::vector<Parameter>& parameters,
                   const std::map<std::string, std::string>& presets) {
  for (Parameter parameter : placement_parameters()) {
    if (presets.contains(parameter.name)) parameter.preset = presets.at(parameter.name);
    if (std::ranges::count(parameters, parameter.name, &Parameter::name) > 0)
      parameter.name.insert(0, "pass.");
    parameters.push_back(std::move(parameter));
  }
}

std::optional<PlacedMesh> placed_mesh(const Use& use, Size frame) {
  const auto argument = [&](const std::string& name) -> const Argument& {
    return use.arguments.at(use.arguments.contains("pass." + name) ? "pass." + name : name);
  };
  const auto* model = std::any_cast<std::shared_ptr<const Model>>(&argument("mesh").loaded);
  if (model == nullptr) return std::nullopt;
  const Value& rotation = *argument("rotate").value;
  const Value& position = *argument("position").value;
  return PlacedMesh{(*model)->mesh(static_cast<int>(argument("detail").value->front()), frame),
                    {{rotation[0], rotation[1], rotation[2]},
                     argument("scale").value->front(),
                     {position[0], position[1]},
                     argument("distance").value->front()},
                    (*model)->tiles() ? Sampling::Wrap::kRepeat : Sampling::Wrap::kEdge};
}

}  // namespace postfx
