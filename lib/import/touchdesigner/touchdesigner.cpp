#include "import/touchdesigner/touchdesigner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numbers>
#include <random>
#include <regex>

#include "base/text.h"
#include "glsl/tokens.h"
#include "import/host.h"
#include "import/painted_table.h"
#include "import/stages/scene.h"
#include "import/stages/uniforms.h"

namespace postfx {
namespace {

constexpr Space kSpace = {.premultiplied = true, .bottom_up = true};
constexpr int kMostInputs = 16;

struct Shader {
  std::string name;
  Stages stages;
  int inputs = 1;
};

bool is_host_name(std::string_view word) {
  static const std::regex kName("[usm]?TD(?:[A-Z][A-Za-z]*[a-z]|[23]D|_NUM_|HSV|RGB)\\w*");
  return word.find("TD") < 2 && std::regex_match(word.begin(), word.end(), kName);
}

/// One more than the largest number that indexes the inputs.
int inputs_read_by(const glsl::Source& source) {
  const std::vector<glsl::Token> tokens = glsl::tokenize(source.text());
  double last = 0;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].text == "sTD2DInputs" || tokens[i].text == "uTD2DInfos")
      last = std::max(last, parse_number(tokens[i + 2].text).value_or(0));
  }
  return static_cast<int>(std::min<double>(last + 1, kMostInputs));
}

std::string input_name(int index) { return fmt::format("input{}", index); }

void bind_tables(Draw& draw) {
  static const auto kNoise = painted_table(TextureShape::k2D, {256, 256}, 1, 1,
                                           [bits = std::mt19937()](int, int, int) mutable {
                                             return Texel{static_cast<double>(bits() >> 24) / 255};
                                           });
  static const auto kSine = painted_table(TextureShape::k1D, {256, 1}, 1, 1, [](int x, int, int) {
    return Texel{0.5 - 0.5 * std::cos(std::numbers::pi * x / 255)};
  });
  draw.textures["sTDNoiseMap"] = {kNoise, {true, Sampling::Wrap::kRepeat}};
  draw.textures["sTDSineLookup"] = {kSine};
}

void set_texture_info(Uniforms& uniforms, const std::string& name, Size size) {
  const Value sides = value_of(size);
  uniforms[name + ".res"] = {1 / sides[0], 1 / sides[1], sides[0], sides[1]};
  uniforms[name + ".depth"] = {1, 1, 0, 0};
}

void set_scene(Uniforms& uniforms, const Scene& scene) {
  const auto& [model, view, projection, near, far] = scene.camera;
  for (const auto& [name, matrix] : {std::pair{"world", model},
                                     {"cam", view},
                                     {"proj", projection},
                                     {"worldCam", view * model},
                                     {"camProj", projection * view},
                                     {"worldCamProj", projection * view * model}}) {
    const std::string member = std::string("uTDMats[0].") + name;
    uniforms[member] = numbers_of(matrix);
    uniforms[member + "Inverse"] = numbers_of(glm::inverse(matrix));
    uniforms[member + "ForNormals"] = normal_matrix_of(matrix);
  }
  uniforms["uTDCamInfos[0].nearFar"] = {near, far, far - near, 1 / (far - near)};
  uniforms["uTDGeneral.viewport"] = {0, 0, 1.0 / scene.frame.width, 1.0 / scene.frame.height};
  // A flat scene has no light, so a material shows through its ambient term.
  const double ambient = scene.is_solid ? 0 : 1;
  uniforms["uTDGeneral.ambientColor"] = {ambient, ambient, ambient, 1};
  const glm::dvec4 light = scene.light();
  const glm::dvec3 direction = -glm::normalize(glm::dvec3(light));
  uniforms["uTDLights[0].position"] = {light.x, light.y, light.z, 1};
  uniforms["uTDLights[0].direction"] = {direction.x, direction.y, direction.z};
  uniforms["uTDLights[0].diffuse"] = {1, 1, 1};
  set_texture_info(uniforms, "uTDOutputInfo", scene.frame);
}

int whole_number(const Use& use, const std::string& name) {
  return static_cast<int>(use.arguments.at(name).value->front());
}

PassId expand(const Shader& shader, const Use& use) {
  const Scene scene = scene_of(use, viewport_of(use));
  int inputs = shader.inputs;
  if (shader.stages.mentions("TD_NUM_2D_INPUTS")) {
    while (inputs < kMostInputs && use.arguments.at(input_name(inputs)).picture) ++inputs;
  }
  const Sampling sampling{true, use.arguments.at("td_extend").value
                                    ? static_cast<Sampling::Wrap>(whole_number(use, "td_extend"))
                                    : scene.wrap};
  return with_scene_alpha(use, scene, [&](const auto& see, const std::string&) {
    PassId result = see(use.input);
    for (int round = 0; round < whole_number(use, "td_passes"); ++round) {
      ScenePass pass(use, scene, shader.stages,
                     fmt::format("#define TD_NUM_2D_INPUTS {}\n#define TD_NUM_LIGHTS {:d}\n",
                                 inputs, scene.is_solid));
      Uniforms& uniforms = pass.draw.uniforms;
      uniforms.merge(well_known_uniforms(use, shader.stages, scene.frame));
      set_given_uniforms(use, shader.stages, uniforms);
      set_scene(uniforms, scene);
      uniforms["uTDPass"] = {static_cast<double>(round)};
      bind_tables(pass.draw);
      for (int i = 0; i < inputs; ++i) {
        const PassId picture = i == 0 ? result : see(picture_for(use, input_name(i)));
        pass.bind(i == 0 ? "sTD2DInputs" : fmt::format("sTD2DInputs[{}]", i), picture, sampling);
        set_texture_info(uniforms, fmt::format("uTD2DInfos[{}]", i), use.graph.size_of(picture));
      }
      for (const DeclaredUniform& uniform : shader.stages.uniforms()) {
        if (uniform.is_sampler())
          pass.bind(uniform.name, see(picture_for(use, uniform.name)), sampling);
      }
      result = pass.add(shader.name, kSpace, display_format(use));
    }
    return result;
  });
}

std::vector<Parameter> parameters_of(const Shader& shader) {
  // What a shader that was exported from a white Phong MAT finds set.
  static const std::map<std::string, std::string> kMaterial = {
      {"uDiffuseColor", "1"}, {"uAmbientColor", "1"},    {"uSpecularColor", "1"},
      {"uShininess", "51.2"}, {"uShadowStrength", "1"},  {"uShadowColor", "0"},
      {"uBaseColor", "1"},    {"uAlphaFront", "1"},      {"uSpecularLevel", "0.5"},
      {"uRoughness", "0.5"},  {"uAmbientOcclusion", "1"}};
  using enum Parameter::Type;
  std::vector<Parameter> parameters = uniform_parameters(shader.stages, {});
  for (Parameter& parameter : parameters) {
    if (!kMaterial.contains(parameter.name) || !parameter.is_numeric() || parameter.type == kList ||
        !shader.stages.uniform(parameter.name)->initialiser.empty()) {
      continue;
    }
    parameter.preset = kMaterial.at(parameter.name);
    parameter.help = "Of the material";
  }
  const int offered = shader.stages.mentions("TD_NUM_2D_INPUTS") ? kMostInputs : shader.inputs;
  for (int i = 1; i < offered; ++i)
    parameters.push_back({input_name(i), fmt::format("sTD2DInputs[{}]", i), kPicture});
  parameters.push_back(
      {"td_passes", "Runs of the shader, each on the last one's result", kInt, "1", {{1, 1000}}});
  parameters.push_back({"td_extend",
                        "What lies past a picture's border, if not its edge",
                        kChoice,
                        {},
                        {},
                        {"hold", "zero", "repeat", "mirror"}});
  add_scene_parameters(parameters, shader.stages);
  return parameters;
}

void refuse_missing_features(const Stages& stages, const Path& path) {
  for (const char* name : {"sTDComputeOutputs", "mTDComputeOutputs", "TDImageStoreOutput"}) {
    if (stages.mentions(name))
      throw Error(Location{path.string()}, "TouchDesigner's compute shaders are not supported");
  }
}

}  // namespace

bool is_touchdesigner(std::string_view text, const Path&) {
  const glsl::Outline outline = glsl::outline(text);
  return std::ranges::any_of(outline.mentioned, [&](const std::string& word) {
    return (is_host_name(word) || word == "vUV") && !outline.globals.contains(word);
  });
}

Effect import_touchdesigner(std::string_view text, const Path& path) {
  StageSources sources = stages_beside(text, path);
  // Vulkan's specialisation constants are plain constants here.
  static const std::regex kSpecialised(R"(layout *\( *constant_id *= *\d+ *\))");
  if (sources.fragment.text().find("constant_id") != std::string::npos) {
    sources.fragment = glsl::rewritten(
        sources.fragment, std::regex_replace(sources.fragment.text(), kSpecialised, ""));
  }
  const glsl::Outline outline = glsl::outline(sources.fragment.text());
  if (sources.vertex.text().empty() && !outline.globals.contains("vUV")) {
    glsl::Source fragment;
    fragment.append("in vec3 vUV;");
    fragment.append(sources.fragment);
    sources.fragment = fragment;
  }
  const std::shared_ptr<const Shader> shader(
      new Shader{path.stem().string(), Stages(sources, "touchdesigner/host.glsl"),
                 std::max(inputs_read_by(sources.vertex), inputs_read_by(sources.fragment))});
  refuse_missing_features(shader->stages, path);
  return {.name = shader->name,
          .family = "touchdesigner",
          .summary = "A TouchDesigner shader",
          .details = "",
          .parameters = parameters_of(*shader),
          .folder = path.parent_path(),
          .space = {},
          .uses_viewport = true,
          .expand = [shader](const Use& use) { return expand(*shader, use); }};
}

}  // namespace postfx
