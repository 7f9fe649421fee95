#include "import/shadertoy/code.h"

#include <fmt/format.h>

#include <algorithm>

#include "glsl/embedded.h"
#include "import/web_shader.h"

namespace postfx::shadertoy {
namespace {

const glsl::Names& host_uniforms() {
  static const glsl::Names kNames = [] {
    glsl::Names names = {"iChannel0", "iChannel1", "iChannel2", "iChannel3", "iGlobalTime"};
    const glsl::Source inputs = glsl::library("shadertoy/inputs.glsl");
    for (const auto& uniform : glsl::uniform_declarations(inputs.text()))
      names.emplace(uniform.name);
    return names;
  }();
  return kNames;
}

/// The site's earlier names, where the author has not defined them, and its preprocessor's.
glsl::Renames old_names(const glsl::Outline& outline) {
  glsl::Renames renames = {{"iGlobalTime", "iTime"},
                           {"iGlobalFrame", "iFrame"},
                           {"iGlobalDelta", "iTimeDelta"},
                           {"texture2D", "texture"},
                           {"textureCube", "texture"},
                           {"texture2DLodEXT", "textureLod"},
                           {"textureCubeLodEXT", "textureLod"},
                           {"texture2DGradEXT", "textureGrad"}};
  std::erase_if(renames, [&](const auto& entry) { return outline.globals.contains(entry.first); });
  renames.insert({{"GL_ES", "PF_GL_ES"}, {"__VERSION__", "PF_VERSION"}});
  return renames;
}

/// Ghostty's names, for a text that uses one and does not define it.
glsl::Source ghostty_for(const glsl::Outline& outline) {
  const glsl::Source all = glsl::library("shadertoy/ghostty.glsl");
  glsl::Names unwanted = glsl::outline(all.text()).globals;
  std::erase_if(unwanted, [&](const std::string& name) {
    return outline.mentioned.contains(name) && !outline.globals.contains(name);
  });
  return glsl::renamed(glsl::without_uniforms(all, unwanted), glsl::out_of_the_way(unwanted));
}

}  // namespace

Code::Code(const glsl::Source& authors) {
  glsl::Parts parts = from_web(authors, host_uniforms());
  parts.body = glsl::renamed(parts.body, old_names(glsl::outline(parts.body.text())));
  const glsl::Outline outline = glsl::outline(parts.body.text());
  mentioned_ = outline.mentioned;
  if (!mentions("mainImage"))
    throw Error(Location{authors.authors_file()}, "it has no function mainImage");

  const glsl::Source ghostty = ghostty_for(outline);
  for (const glsl::Source* source : std::array<const glsl::Source*, 2>{&ghostty, &parts.body}) {
    for (const glsl::UniformDeclaration& uniform : glsl::uniform_declarations(source->text())) {
      if (uniform.name.starts_with("pf_") || host_uniforms().contains(uniform.name) ||
          !can_be_parameter(uniform))
        continue;
      parameters_.push_back(uniform_parameter(uniform, "", source->locate(uniform.line)));
      // On the site these are never set, and most stand in branches for other hosts.
      parameters_.back().required = false;
      if (!uniform.initialiser.empty()) parameters_.back().preset = {};
    }
  }

  head_ = web_header(parts);
  glsl::append_library(rest_, "shadertoy/inputs.glsl");
  rest_.append(ghostty);
  // The call comes last, so that mainImage may have any qualifiers, or be only a macro. A macro
  // beside a function of that name renames a second function, for the first to call.
  if (outline.functions.contains("mainImage")) parts.body.append("#undef mainImage");
  parts.body.append(
      "void pf_entry(inout vec4 pf_colour, vec2 pf_pixel) { mainImage(pf_colour, pf_pixel); }",
      {authors.authors_file()});
  glsl::append_main(rest_, "pf_result = pf_shade();", parts.body);
}

Draw Code::draw(const std::array<TextureShape, 4>& shapes) const {
  Program program{.fragment = head_};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const TextureShape shape = shapes.at(i);
    program.fragment.append(fmt::format("uniform sampler{} iChannel{};",
                                        shape == TextureShape::kCube ? "Cube"
                                        : shape == TextureShape::k3D ? "3D"
                                                                     : "2D",
                                        i));
  }
  program.fragment.append(rest_);
  return covering_draw(std::move(program));
}

bool is_tab(std::string_view text) {
  const glsl::Outline outline = glsl::outline(text);
  const auto function = outline.functions.find("mainImage");
  if (function != outline.functions.end() && function->second.result.starts_with("vec"))
    return false;
  return outline.mentioned.contains("mainImage") &&
         (!outline.functions.contains("main") ||
          std::ranges::all_of(glsl::uniform_declarations(text), [](const auto& uniform) {
            return host_uniforms().contains(uniform.name);
          }));
}

}  // namespace postfx::shadertoy
