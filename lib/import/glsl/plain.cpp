#include "import/glsl/plain.h"

#include <fmt/format.h>

#include <algorithm>

#include "import/glsl/buffers.h"
#include "import/glsl/hosts.h"
#include "import/host.h"
#include "import/stages/uniforms.h"

namespace postfx {
namespace {

using plain::Host;

/// openFrameworks puts a `#version` in this word's place.
constexpr const char* kHeaderWord = "OF_GLSL_SHADER_HEADER";
constexpr const char* kLastFrame = "prevFrame";
constexpr const char* kMainPicture = "u_scene";
constexpr TexelFormat kBufferFormat = {TexelFormat::Sample::kFloat};

struct Shader {
  Shader(const StageSources& sources, const Path& path, std::optional<Host> chosen)
      : name(path.stem().string()),
        stages(sources),
        host(chosen.value_or(stages.mentions(kHeaderWord) ? Host::kOpenFrameworks
                                                          : plain::likely_host(stages))),
        passes(plain::passes_of(sources.fragment, stages)) {
    if (stages.has_own_vertices() && (passes.has_postprocessing || !passes.buffers.empty()))
      covering.emplace(StageSources{.fragment = sources.fragment});
  }

  [[nodiscard]] bool has_tint() const {
    return stages.mentions("gl_Color") || stages.mentions("globalColor");
  }

  std::string name;
  Stages stages;
  std::optional<Stages> covering;  ///< The same without the author's vertex stages.
  Host host;
  plain::Passes passes;
  plain::PixelScenes pixel_scenes;
};

/// One frame's passes.
class FrameBuilder {
 public:
  FrameBuilder(const Shader& shader, const Use& use, const std::function<PassId(PassId)>& see,
               std::string key)
      : shader_(shader),
        use_(use),
        see_(see),
        key_(std::move(key)),
        space_{.bottom_up = shader.host != Host::kOpenFrameworks} {}

  PassId run(const Scene& scene) {
    const TexelFormat display = display_format(use_);
    const std::vector<plain::Buffer>& buffers = shader_.passes.buffers;
    for (const plain::Buffer& buffer : buffers)
      recall(buffer.sampler, buffer.size_in(scene.frame), kBufferFormat);
    const DeclaredUniform* last_frame = shader_.stages.uniform(kLastFrame);
    const bool feeds_back = last_frame != nullptr && last_frame->is_used;
    if (feeds_back) recall(kLastFrame, scene.frame, display);

    for (const plain::Buffer& buffer : buffers) {
      const PassId drawn =
          draw(flat_scene(buffer.size_in(scene.frame)), buffer.macro, kBufferFormat);
      drawn_[buffer.sampler] = remember(buffer.sampler, drawn, kBufferFormat);
    }
    PassId result = draw(scene, "", display);
    if (shader_.passes.has_postprocessing) {
      drawn_[kMainPicture] = result;
      result = draw(flat_scene(scene.frame), "POSTPROCESSING", display);
    }
    return feeds_back ? remember(kLastFrame, result, display) : result;
  }

 private:
  void recall(const std::string& sampler, Size size, TexelFormat format) {
    drawn_[sampler] = use_.graph.add({sampler + " before",
                                      RecallOp{key_ + "/" + sampler, size, format},
                                      {},
                                      space_,
                                      Adds::kMaybe,
                                      Adds::kMaybe});
  }

  PassId remember(const std::string& sampler, PassId pass, TexelFormat format) {
    use_.graph.memories.push_back({key_ + "/" + sampler, pass, format, space_});
    return pass;
  }

  [[nodiscard]] std::string definitions(const Scene& scene, const std::string& macro) const {
    std::string text = fmt::format("#define {}\n", kHeaderWord);
    if (shader_.host == Host::kGlslViewer)
      text +=
          "#define GLSLVIEWER 300\n#define PLATFORM_LINUX\n#define MODEL_VERTEX_TEXCOORD "
          "v_texcoord\n";
    if (shader_.host == Host::kGlslViewer && scene.is_solid)
      text += "#define MODEL_VERTEX_NORMAL v_normal\n#define MODEL_VERTEX_COLOR v_color\n";
    return macro.empty() ? text : text + fmt::format("#define {}\n", macro);
  }

  PassId draw(const Scene& scene, const std::string& macro, TexelFormat format) {
    // Buffers and post-processing cover their targets, whatever the author's vertex stage does.
    const Stages& stages = macro.empty() || !shader_.covering ? shader_.stages : *shader_.covering;
    ScenePass pass(use_, scene, stages, definitions(scene, macro));
    plain::set_host_names(scene, pass.draw);
    Uniforms& uniforms = pass.draw.uniforms;
    uniforms.merge(well_known_uniforms(use_, stages, scene.frame));
    set_given_uniforms(use_, stages, uniforms);
    if (shader_.has_tint())
      uniforms["pf_tint"] = uniforms["globalColor"] = *use_.arguments.at("draw_color").value;
    const Sampling sampling{
        true, shader_.host == Host::kGlslViewer ? Sampling::Wrap::kRepeat : scene.wrap};
    for (const DeclaredUniform& sampler : stages.uniforms()) {
      if (!sampler.is_sampler()) continue;
      const PassId picture = drawn_.contains(sampler.name) ? drawn_[sampler.name]
                                                           : see_(picture_for(use_, sampler.name));
      if (sampler.is_used) pass.bind(sampler.name, picture, sampling);
      uniforms[sampler.name + "Resolution"] = value_of(use_.graph.size_of(picture));
    }
    return pass.add(macro.empty() ? shader_.name : shader_.name + "." + macro, space_, format);
  }

  const Shader& shader_;
  const Use& use_;
  const std::function<PassId(PassId)>& see_;
  std::string key_;
  Space space_;
  std::map<std::string, PassId> drawn_;  ///< By sampler.
};

PassId expand(const Shader& shader, const Use& use) {
  const Scene scene = shader.host == Host::kOpenFrameworks
                          ? shader.pixel_scenes.scene(use, shader.stages, viewport_of(use))
                          : scene_of(use, viewport_of(use));
  return with_scene_alpha(use, scene, [&](const auto& see, const std::string& key) {
    const PassId result = FrameBuilder(shader, use, see, key).run(scene);
    // KodeLife shows its last pass without blending.
    return shader.host == Host::kKodeLife && !scene.is_solid ? made_opaque(use.graph, result)
                                                             : result;
  });
}

std::vector<Parameter> parameters_of(const Shader& shader) {
  glsl::Names hosts_own = plain::hosts_uniforms(shader.stages);
  hosts_own.insert(kLastFrame);
  if (shader.passes.has_postprocessing) hosts_own.insert(kMainPicture);
  for (const plain::Buffer& buffer : shader.passes.buffers) hosts_own.insert(buffer.sampler);
  std::vector<Parameter> parameters = uniform_parameters(shader.stages, hosts_own);
  if (shader.has_tint()) {
    parameters.push_back(
        {"draw_color", "What gl_Color and globalColor hold", Parameter::Type::kRgba, "white"});
  }
  add_scene_parameters(parameters, shader.stages);
  return parameters;
}

void refuse_scene_buffers(const Stages& stages) {
  for (const char* name : {"u_sceneDepth", "u_sceneNormal", "u_scenePosition"}) {
    const DeclaredUniform* uniform = stages.uniform(name);
    if (uniform != nullptr && uniform->is_used)
      throw Error(uniform->location, fmt::format("glslViewer's {} is not supported", name));
  }
}

Effect import_for(std::optional<Host> host, std::string_view text, const Path& path) {
  constexpr std::array kHostNames = {"openFrameworks", "KodeLife", "glslViewer"};
  const auto shader = std::make_shared<const Shader>(stages_beside(text, path), path, host);
  refuse_scene_buffers(shader->stages);
  return {.name = shader->name,
          .family = "glsl",
          .summary = fmt::format("A GLSL shader, run as in {}",
                                 kHostNames.at(static_cast<std::size_t>(shader->host))),
          .details = "",
          .parameters = parameters_of(*shader),
          .folder = path.parent_path(),
          .space = {},
          .uses_viewport = true,
          .expand = [shader](const Use& use) { return expand(*shader, use); }};
}

}  // namespace

bool is_plain_glsl(std::string_view text, const Path&) {
  const glsl::Names words = glsl::outline(text).mentioned;
  return words.contains("void") && words.contains("main");
}

bool is_kodelife_toy(std::string_view text, const Path& path) {
  return is_plain_glsl(text, path) && glsl::outline(text).functions.contains("mainImage") &&
         std::ranges::any_of(glsl::uniform_declarations(text), [](const auto& uniform) {
           return uniform.name == "iResolution" && uniform.type == "vec2";
         });
}

Effect import_plain_glsl(std::string_view text, const Path& path) {
  return import_for(std::nullopt, text, path);
}

Effect import_openframeworks(std::string_view text, const Path& path) {
  return import_for(Host::kOpenFrameworks, text, path);
}

Effect import_kodelife(std::string_view text, const Path& path) {
  return import_for(Host::kKodeLife, text, path);
}

Effect import_glslviewer(std::string_view text, const Path& path) {
  return import_for(Host::kGlslViewer, text, path);
}

}  // namespace postfx
