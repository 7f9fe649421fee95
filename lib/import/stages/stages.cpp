#include "import/stages/stages.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/embedded.h"
#include "glsl/include.h"
#include "glsl/tokens.h"
#include "import/stages/old_geometry.h"
#include "import/stages/output.h"
#include "import/stages/vertex_stage.h"

namespace postfx {
namespace {

/// Errors are traced by the true line numbers, which a `#line` would change.
glsl::Source without_line_marks(const glsl::Source& source) {
  std::string text = source.text();
  const std::vector<glsl::Token> tokens = glsl::tokenize(source.text());
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1].text != "#" || tokens[i].text != "line") continue;
    text[tokens[i - 1].start_in(source.text())] = ' ';
    text.replace(tokens[i].start_in(source.text()), 2, "//");
  }
  return glsl::rewritten(source, text);
}

glsl::Parts modernised(const glsl::Source& source) {
  glsl::Parts parts = glsl::take_apart(without_line_marks(source));
  parts.body = glsl::renamed(parts.body, glsl::reserved_words_in(parts.body.text()));
  // Those of old desktops and of WebGL are part of this version, and not all drivers list them.
  parts.extensions = glsl::renamed(parts.extensions, {{"require", "enable"}});
  return parts;
}

bool has_words(const glsl::Source& source, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(glsl::tokenize(source.text()), [&](const glsl::Token& token) {
    return std::ranges::find(words, token.text) != words.end();
  });
}

}  // namespace

StageSources stages_beside(std::string_view text, const Path& path) {
  // TouchDesigner includes a node by its name, which has no extension.
  const std::vector<std::string> endings = {".glsl", ".frag"};
  const auto beside = [&](std::initializer_list<const char*> extensions) {
    for (const char* extension : extensions) {
      const Path file = Path(path).replace_extension(extension);
      if (file == path) {
        throw Error(Location{path.string()},
                    "name the fragment shader; the other stages are found beside it");
      }
      if (file_id(file)) return glsl::expand_foreign_includes(read_text_file(file), file, endings);
    }
    return glsl::Source{};
  };
  return {beside({".vert", ".vs"}), beside({".geom", ".gs"}),
          glsl::expand_foreign_includes(text, path, endings)};
}

Stages::Stages(const StageSources& sources, std::string prelude,
               std::shared_ptr<const Stages> fallback)
    : prelude_(std::move(prelude)),
      fallback_(std::move(fallback)),
      vertex_(modernised(sources.vertex)),
      geometry_(modernised(sources.geometry)),
      fragment_(modernised(sources.fragment)) {
  const bool has_geometry = !sources.geometry.text().empty();
  has_own_vertices_ = has_geometry || !sources.vertex.text().empty();
  lacks_geometry_layout_ = has_geometry && !has_words(geometry_.body, {"max_vertices"});
  if (has_geometry) geometry_ = from_old_geometry(geometry_);
  for (const glsl::Parts* parts : {&fragment_, &vertex_, &geometry_}) {
    mentioned_.merge(glsl::outline(parts->body.text()).mentioned);
    note_uniforms(parts->body);
  }
  if (fallback_ && fallback_->lacks_geometry_layout_ != lacks_geometry_layout_) fallback_.reset();
  if (fallback_) {
    std::ranges::copy_if(fallback_->uniforms_, std::back_inserter(uniforms_),
                         [&](const DeclaredUniform& other) { return !uniform(other.name); });
  }
  fragment_.body = with_visible_output(fragment_.body);
  if (sources.vertex.text().empty())
    vertex_.body = vertex_stage_for(has_geometry ? geometry_.body : fragment_.body, has_geometry);
}

void Stages::note_uniforms(const glsl::Source& source) {
  std::map<std::string_view, int> uses;
  for (const glsl::Token& token : glsl::tokenize(source.text())) ++uses[token.text];
  const std::vector<glsl::UniformDeclaration> found = glsl::uniform_declarations(source.text());
  for (const glsl::UniformDeclaration& one : found) --uses[one.name];
  for (const glsl::UniformDeclaration& one : found) {
    const std::string_view rest = trimmed(one.rest_of_line);
    auto known = std::ranges::find(uniforms_, one.name, &DeclaredUniform::name);
    if (known == uniforms_.end()) {
      known = uniforms_.insert(
          known, {std::string(one.type), std::string(one.name), std::string(one.length),
                  std::string(one.initialiser),
                  std::string(rest.starts_with("//") ? trimmed(rest.substr(2)) : ""), false,
                  source.locate(one.line)});
    }
    known->is_used = known->is_used || uses[one.name] > 0;
  }
}

const DeclaredUniform* Stages::uniform(std::string_view name) const {
  const auto found = std::ranges::find(uniforms_, name, &DeclaredUniform::name);
  return found == uniforms_.end() ? nullptr : &*found;
}

glsl::Source Stages::shader(const std::string& kind, const glsl::Parts& parts,
                            const std::string& definitions) const {
  glsl::Source shader;
  if (parts.body.text().empty()) return shader;
  shader.append("#version 450 compatibility");
  shader.append(parts.extensions);
  shader.append(fmt::format("#define PF_{}_STAGE\n{}", kind, definitions));
  glsl::append_library(shader, "stages/scene.glsl");
  if (has_words(parts.body, {"gl_LightSource", "gl_LightModel", "gl_FrontMaterial",
                             "gl_BackMaterial", "gl_FrontLightProduct", "gl_BackLightProduct"})) {
    glsl::append_library(shader, "stages/lighting.glsl");
  }
  if (!prelude_.empty()) glsl::append_library(shader, prelude_);
  glsl::append_wrapping_main(shader, parts.body);
  return shader;
}

std::shared_ptr<const Program> Stages::program(const std::string& definitions) const {
  return programs_.get(definitions, [&] {
    return std::make_shared<const Program>(
        Program{shader("VERTEX", vertex_, definitions),
                shader("GEOMETRY", geometry_, definitions),
                shader("FRAGMENT", fragment_, definitions),
                {},
                fallback_ ? fallback_->program(definitions) : nullptr});
  });
}

}  // namespace postfx
