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

glsl::Parts parts_of(const glsl::Source& source) {
  glsl::Parts parts = glsl::take_apart(source);
  parts.body = glsl::renamed(parts.body, glsl::reserved_words_in(parts.body.text()));
  return parts;
}

Program slang_program(const Stages& stages) {
  const std::string start =
      "#version 450\n#define _HAS_ORIGINALASPECT_UNIFORMS\n#define _HAS_FRAMETIME_UNIFORMS\n"
      "#define _HAS_SENSOR_UNIFORMS";
  return {.vertex = joined(start, parts_of(without_vulkan(stages.vertex)), false),
          .fragment = joined(start, parts_of(without_vulkan(stages.fragment)), true)};
}

/// Files were written for lenient drivers, and adapt to `__VERSION__`. So each is tried at its own
/// version, though at 1.30 or more for the loop check, and then at the newest.
Program glsl_program(const glsl::Source& source, const std::vector<std::string>& aliases) {
  const glsl::Parts parts = parts_of(source);
  std::string defines = "#define PARAMETER_UNIFORM\n";
  for (const std::string& alias : aliases) defines += fmt::format("#define {}_ALIAS\n", alias);
  const auto at_version = [&](int version) {
    const std::string start =
        fmt::format("#version {}{}\n{}{}", version, version >= 150 ? " compatibility" : "",
                    glsl::kLoopCheckExtensions, defines);
    return Program{.vertex = joined(start + "#define VERTEX", parts, false),
                   .fragment = joined(start + "#define FRAGMENT", parts, true)};
  };
  const double written = leading_number(parts.version).value_or(0);
  Program program = at_version(
      parts.version.ends_with("es") ? 330 : static_cast<int>(std::clamp(written, 130.0, 450.0)));
  program.fallback = std::make_shared<const Program>(at_version(450));
  return program;
}

void note_names(const glsl::Source& stage, Shader& shader) {
  const std::string_view code = stage.text();
  for (const glsl::Token& token : glsl::tokenize(code)) {
    if (token.is_word() && !shader.mentioned.contains(token.text))
      shader.mentioned.emplace(token.text);
  }
  for (const glsl::UniformDeclaration& uniform : glsl::uniform_declarations(code)) {
    if (uniform.type.ends_with("sampler2D"))
      shader.samplers.emplace(uniform.name, stage.locate(uniform.line));
  }
}

}  // namespace

std::optional<Language> language_of(std::string_view text, const Path& path) {
  const auto has = [&](std::string_view mark) { return text.find(mark) != std::string::npos; };
  if (lowercase(path.extension().string()) == ".slang" || has("#pragma stage vertex"))
    return Language::kSlang;
  if (has("VERTEX") && has("FRAGMENT") && has("VertexCoord")) return Language::kGlsl;
  return std::nullopt;
}

Shader load_shader(std::string_view text, const Path& path,
                   const std::vector<std::string>& aliases) {
  if (path.extension() == ".cg")
    throw Error(Location{path.string()}, "Cg is not supported; use the .glsl or .slang version");
  Shader shader{language_of(text, path).value_or(Language::kGlsl)};
  const Stages stages = read_pragmas(text, path, shader);
  note_names(stages.fragment, shader);
  if (shader.language == Language::kSlang) note_names(stages.vertex, shader);
  shader.program = std::make_shared<const Program>(shader.language == Language::kSlang
                                                       ? slang_program(stages)
                                                       : glsl_program(stages.fragment, aliases));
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
