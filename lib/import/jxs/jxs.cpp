#include "import/jxs/jxs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "import/host.h"
#include "import/jxs/states.h"
#include "import/stages/uniforms.h"

namespace postfx {
namespace {

using jxs::Param;

constexpr const char* kPrelude = "jxs/jitter.glsl";

struct Shader {
  Shader(std::string_view text, const Path& path)
      : name(path.stem().string()),
        document(jxs::read_document(text, path)),
        stages(
            document.sources, kPrelude,
            document.older ? std::make_shared<const Stages>(*document.older, kPrelude) : nullptr) {}

  [[nodiscard]] const Param* param(const std::string& called) const {
    const auto found = std::ranges::find(document.params, called, &Param::name);
    return found == document.params.end() ? nullptr : &*found;
  }

  /// That of its state or its default; without a param, Max goes by a name such as `tex1`.
  [[nodiscard]] int unit_of(const DeclaredUniform& sampler) const {
    const Param* own = param(sampler.name);
    if (own != nullptr && own->state.empty())
      return static_cast<int>(own->preset.empty() ? 0 : std::clamp(own->preset[0], 0.0, 31.0));
    const std::string& numbered = own != nullptr ? own->state : sampler.name;
    return std::isdigit(numbered.back()) != 0 ? numbered.back() - '0' : 0;
  }

  [[nodiscard]] const jxs::Texture* texture(int unit) const {
    const auto found = document.textures.find(unit);
    return found == document.textures.end() ? nullptr : &found->second;
  }

  std::string name;
  jxs::Document document;
  Stages stages;
};

/// A default that is too long fills an array, and one that is too short is padded with zeros.
Parameter parameter_of(const Param& param, const DeclaredUniform* declared) {
  DeclaredUniform uniform = declared != nullptr
                                ? *declared
                                : DeclaredUniform{param.type, param.name, "", "", "", false, {}};
  if (!param.help.empty()) uniform.comment = param.help;
  Parameter parameter = number_parameter(uniform).value_or(Parameter{param.name, param.help});
  Value preset = param.preset;
  if (preset.empty()) return parameter;
  if (parameter.type == Parameter::Type::kList) {
    const auto enough = std::ranges::lower_bound(parameter.counts, preset.size());
    preset.resize(enough != parameter.counts.end() ? *enough : parameter.counts.back());
  } else {
    preset.resize(parameter.components());
  }
  if (parameter.type == Parameter::Type::kInt) preset[0] = std::trunc(preset[0]);
  if (parameter.type == Parameter::Type::kBool) preset[0] = preset[0] != 0 ? 1 : 0;
  parameter.preset = typed(preset);
  return parameter;
}

std::vector<Parameter> parameters_of(const Shader& shader) {
  std::vector<Parameter> parameters;
  glsl::Names named;
  for (const Param& param : shader.document.params) {
    const DeclaredUniform* declared = shader.stages.uniform(param.name);
    if (declared != nullptr && declared->is_sampler()) continue;
    named.insert(param.name);
    if (param.state.empty()) parameters.push_back(parameter_of(param, declared));
  }
  for (Parameter& parameter : uniform_parameters(shader.stages, named)) {
    if (parameter.type == Parameter::Type::kPicture) {
      const jxs::Texture* texture =
          shader.texture(shader.unit_of(*shader.stages.uniform(parameter.name)));
      if (texture != nullptr && !texture->file.empty()) parameter.preset = texture->file;
    }
    parameters.push_back(std::move(parameter));
  }
  const auto own = std::ssize(parameters);
  add_scene_parameters(parameters, shader.stages);
  std::for_each(parameters.begin() + own, parameters.end(), [&](Parameter& parameter) {
    if (shader.document.geometry.contains(parameter.name))
      parameter.preset = shader.document.geometry.at(parameter.name);
  });
  return parameters;
}

std::string definitions_of(const Shader& shader) {
  std::string text;
  for (int unit = 0; unit < jxs::kUnits; ++unit) {
    const jxs::Texture* texture = shader.texture(unit);
    text += fmt::format("#define samplerJit{} sampler2D{}\n", unit,
                        texture == nullptr || texture->is_rectangle ? "Rect" : "");
  }
  return text;
}

/// Binds each sampler, and says what the units then hold.
jxs::Units bind_units(const Shader& shader, const Use& use, const Scene& scene,
                      const std::function<PassId(PassId)>& see, ScenePass& pass) {
  jxs::Units units;
  units.fill({use.input_size()});
  for (const DeclaredUniform& sampler : shader.stages.uniforms()) {
    if (!sampler.is_sampler() || !sampler.is_used) continue;
    const int unit = shader.unit_of(sampler);
    const jxs::Texture* texture = shader.texture(unit);
    const PassId picture = picture_for(use, sampler.name);
    pass.bind(sampler.name, see(picture),
              texture != nullptr ? texture->sampling : Sampling{true, scene.wrap});
    const bool is_rectangle = sampler.type.starts_with("samplerJit")
                                  ? texture == nullptr || texture->is_rectangle
                                  : sampler.type == "sampler2DRect";
    if (unit < jxs::kUnits)
      units.at(static_cast<std::size_t>(unit)) = {use.graph.size_of(picture), is_rectangle};
  }
  return units;
}

PassId expand(const Shader& shader, const Use& use) {
  const Scene scene = scene_of(use, viewport_of(use));
  return with_scene_alpha(use, scene, [&](const auto& see, const std::string&) {
    ScenePass pass(use, scene, shader.stages, definitions_of(shader));
    const jxs::Units units = bind_units(shader, use, scene, see, pass);
    Uniforms& uniforms = pass.draw.uniforms;
    for (const jxs::Unit& unit : units)
      std::ranges::copy(numbers_of(unit.matrix()),
                        std::back_inserter(uniforms["pf_texture_matrix"]));
    uniforms.merge(well_known_uniforms(use, shader.stages, scene.frame));
    set_given_uniforms(use, shader.stages, uniforms);
    for (const Param& param : shader.document.params) {
      if (!param.state.empty()) jxs::supply_state(param, scene, units, use.graph, pass.draw);
    }
    // The stock programs of the 3x3 kernels space their neighbours by `width`.
    if (use.arguments.contains("width") && use.arguments.at("width").value)
      uniforms["pf_step"] = *use.arguments.at("width").value;

    // Jitter's pictures start at the top, and its targets at the bottom.
    const PassId drawn = pass.add(shader.name, {}, display_format(use));
    const Mapping mirror{scene.frame, {1, 0, 0, 0, -1, static_cast<double>(scene.frame.height)}};
    return use.graph.add({"turn over", AreaOp{{std::nullopt, "pf_here"}, 0, mirror}, {drawn}});
  });
}

}  // namespace

bool is_jxs(std::string_view text, const Path&) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first != std::string_view::npos && text[first] == '<' &&
         text.find("<jittershader") != std::string_view::npos;
}

Effect import_jxs(std::string_view text, const Path& path) {
  const auto shader = std::make_shared<const Shader>(text, path);
  const std::string& description = shader->document.description;
  return {.name = shader->name,
          .family = "jxs",
          .summary = description.empty() ? "A Jitter shader" : description,
          .details = "",
          .parameters = parameters_of(*shader),
          .folder = path.parent_path(),
          .space = {},
          .uses_viewport = true,
          .expand = [shader](const Use& use) { return expand(*shader, use); }};
}

}  // namespace postfx
