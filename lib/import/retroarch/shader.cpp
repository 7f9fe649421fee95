#include "import/retroarch/shader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/embedded.h"
#include "glsl/foreign.h"
#include "glsl/tokens.h"
#include "import/retroarch/pragmas.h"
#include "import/retroarch/preset.h"

namespace postfx::retroarch {
namespace {

/// Takes out what only Vulkan has: descriptor sets go, and push constants become a uniform block.
glsl::Source without_vulkan(const glsl::Source& source) {
  const std::string_view code = source.text();
  const std::vector<glsl::Token> tokens = glsl::tokenize(code);
  std::string text(code);
  const auto overwrite = [&](const glsl::Token& token, std::string_view with) {
    text.replace(token.start_in(code), token.text.size(),
                 fmt::format("{:{}}", with, token.text.size()));
  };
  bool in_layout = false;
  for (std::size_t i = 1; i + 3 < tokens.size(); ++i) {
    in_layout = tokens[i - 1].text == "layout" || (in_layout && tokens[i].text != ")");
    if (in_layout && tokens[i].text == "push_constant") overwrite(tokens[i], "std140");
    if (in_layout && tokens[i].text == "set") {
      const std::size_t first = tokens[i - 1].text == "," ? i - 1 : i;
      for (std::size_t k = first; k < first + 4; ++k) overwrite(tokens[k], "");
    }
  }
  return glsl::rewritten(source, text);
}

/// Some files, crt-royale.glslp's among them, read a varying that they never write. Mesa then drops
/// the code. An initialiser beside the declaration is under the same #if.
glsl::Source with_zeroed_varyings(const glsl::Source& vertex) {
  static const glsl::Names kStorage = {"out", "varying", "COMPAT_VARYING"};
  const std::string_view code = vertex.text();
  const std::vector<glsl::Token> tokens = glsl::code_tokens(code);
  std::string text;
  std::size_t copied = 0;
  for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
    if (!kStorage.contains(tokens[i].text) || tokens[i + 3].text != ";") continue;
    const std::size_t end = tokens[i + 3].end_in(code);
    text += fmt::format("{0} {1} pf_zero{3} = ({2} = {1}(0));", code.substr(copied, end - copied),
                        tokens[i + 1].text, tokens[i + 2].text, i);
    copied = end;
  }
  return glsl::rewritten(vertex, text.append(code.substr(copied)));
}

glsl::Source placed_vertex(const glsl::Source& body) {
  glsl::Source vertex;
  glsl::append_library(vertex, "retroarch/vertex.glsl");
  vertex.append(glsl::renamed(with_zeroed_varyings(body), glsl::out_of_the_way({"main"})));
  return vertex;
}

glsl::Source joined(const std::string& start, const glsl::Parts& parts, bool checks_loops) {
  glsl::Source shader;
  shader.append(start);
  shader.append(parts.extensions);
  if (checks_loops) {
    glsl::append_wrapping_main(shader, parts.body);
  } else {
    shader.append(parts.body);
  }
  return shader;
}

glsl::Parts parts_of(const glsl::Source& source, const glsl::Renames& renames) {
  return glsl::take_apart(glsl::renamed(source, renames));
}

Program slang_program(const Stages& stages, const glsl::Renames& renames) {
  const std::string start =
      "#version 450\n#define _HAS_ORIGINALASPECT_UNIFORMS\n#define _HAS_FRAMETIME_UNIFORMS\n"
      "#define _HAS_SENSOR_UNIFORMS";
  return {.vertex = joined(start, parts_of(without_vulkan(stages.vertex), renames), false),
          .fragment = joined(start, parts_of(without_vulkan(stages.fragment), renames), true)};
}

/// Files were written for lenient drivers, and adapt to `__VERSION__`. So each is tried at its own
/// version, though at 1.30 or more for the loop check, then at the newest, and then at 1.20.
Program glsl_program(const glsl::Source& source, const glsl::Renames& renames,
                     const std::vector<std::string>& aliases) {
  const glsl::Parts fragment = parts_of(source, renames);
  const glsl::Parts vertex{{}, fragment.extensions, placed_vertex(fragment.body)};
  std::string defines = "#define PARAMETER_UNIFORM\n";
  for (const std::string& alias : aliases) defines += fmt::format("#define {}_ALIAS\n", alias);
  const auto at_version = [&](int version, std::shared_ptr<const Program> fallback) {
    const std::string start =
        fmt::format("#version {}{}\n{}{}", version, version >= 150 ? " compatibility" : "",
                    glsl::kLoopCheckExtensions, defines);
    return Program{.vertex = joined(start + "#define VERTEX", vertex, false),
                   .fragment = joined(start + "#define FRAGMENT", fragment, true),
                   .fallback = std::move(fallback)};
  };
  const double written =
      fragment.version.ends_with("es") ? 330 : leading_number(fragment.version).value_or(0);
  const auto oldest = std::make_shared<const Program>(at_version(120, nullptr));
  return at_version(static_cast<int>(std::clamp(written, 130.0, 450.0)),
                    std::make_shared<const Program>(at_version(450, oldest)));
}

void note_names(const glsl::Source& stage, Shader& shader) {
  const std::string_view code = stage.text();
  shader.renames.merge(glsl::reserved_words_in(code));
  for (const glsl::Token& token : glsl::tokenize(code)) {
    if (token.is_word() && !shader.mentioned.contains(token.text))
      shader.mentioned.emplace(token.text);
  }
  for (const glsl::UniformDeclaration& uniform : glsl::uniform_declarations(code)) {
    if (uniform.type.ends_with("sampler2D")) shader.samplers.emplace(uniform.name);
  }
}

}  // namespace

std::optional<Language> language_of(std::string_view text, const Path& path) {
  const auto has = [&](std::string_view mark) { return text.find(mark) != std::string::npos; };
  if (lowercase(path.extension().string()) == ".slang") return Language::kSlang;
  if (has("VERTEX") && has("FRAGMENT") && has("VertexCoord")) return Language::kGlsl;
  return has("#pragma stage vertex") ? std::optional(Language::kSlang) : std::nullopt;
}

Shader load_shader(std::string_view text, const Path& path,
                   const std::vector<std::string>& aliases) {
  if (path.extension() == ".cg")
    throw Error(Location{path.string()}, "Cg is not supported; use the .glsl or .slang version");
  Shader shader{language_of(text, path).value_or(Language::kGlsl)};
  const Stages stages = read_pragmas(text, path, shader);
  note_names(stages.fragment, shader);
  if (shader.language == Language::kSlang) note_names(stages.vertex, shader);
  shader.program = std::make_shared<const Program>(
      shader.language == Language::kSlang ? slang_program(stages, shader.renames)
                                          : glsl_program(stages.fragment, shader.renames, aliases));
  return shader;
}

const std::shared_ptr<const Program>& stock_program() {
  static const std::shared_ptr<const Program> kProgram = [] {
    Program program;
    program.vertex.append("#version 450\n#define VERTEX");
    program.fragment.append("#version 450");
    for (glsl::Source* stage : {&program.vertex, &program.fragment})
      glsl::append_library(*stage, "retroarch/stock.glsl");
    return std::make_shared<const Program>(std::move(program));
  }();
  return kProgram;
}

}  // namespace postfx::retroarch
