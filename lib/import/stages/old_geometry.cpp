#include "import/stages/old_geometry.h"

#include <fmt/format.h>

#include "glsl/tokens.h"

namespace postfx {
namespace {

const std::vector<std::string> kInputs = {"points", "lines", "triangles", "lines_adjacency",
                                          "triangles_adjacency"};
constexpr std::array kCorners = {1, 2, 3, 4, 6};
const std::vector<std::string> kOutputs = {"points", "line_strip", "triangle_strip"};

/// `gl_PositionIn[i]` becomes `gl_in[i].gl_Position`, and so on.
std::string with_input_block(std::string_view code) {
  const std::vector<glsl::Token> tokens = glsl::tokenize(code);
  std::string text;
  std::size_t copied = 0;
  int depth = 0;
  std::vector<std::pair<int, std::string_view>> open;  // the members whose index has not ended
  for (const glsl::Token& token : tokens) {
    depth += token.nesting();
    const std::string_view word = token.text;
    if (word.starts_with("gl_") && word.ends_with("In") && word != "gl_PrimitiveIDIn" &&
        word != "gl_VerticesIn" && word != "gl_PatchVerticesIn") {
      text.append(code.substr(copied, token.start_in(code) - copied)).append("gl_in");
      copied = token.end_in(code);
      open.emplace_back(depth, word.substr(0, word.size() - 2));
    } else if (word == "]" && !open.empty() && open.back().first == depth) {
      text.append(code.substr(copied, token.end_in(code) - copied));
      text.append(".").append(open.back().second);
      copied = token.end_in(code);
      open.pop_back();
    }
  }
  return text.append(code.substr(copied));
}

}  // namespace

glsl::Parts from_old_geometry(const glsl::Parts& parts) {
  glsl::Parts modern{parts.version, {}, {}};
  // A driver that has the extension would declare its names a second time.
  modern.extensions =
      glsl::renamed(parts.extensions, {{"GL_EXT_geometry_shader4", "GL_ARB_gpu_shader5"},
                                       {"GL_ARB_geometry_shader4", "GL_ARB_gpu_shader5"}});
  modern.body = glsl::renamed(glsl::rewritten(parts.body, with_input_block(parts.body.text())),
                              {{"varying", ""}, {"gl_VerticesIn", "pf_corners"}});
  return modern;
}

std::vector<Parameter> geometry_parameters() {
  using enum Parameter::Type;
  return {{"input_type", "What the geometry stage takes", kChoice, "triangles", {}, kInputs},
          {"output_type", "What it emits", kChoice, "triangle_strip", {}, kOutputs},
          {"vertices_out", "The most vertices that it emits", kInt, "32", {{1, 256}}}};
}

std::string geometry_layout(const Use& use) {
  const auto number = [&](const char* name) {
    return static_cast<std::size_t>(use.arguments.at(name).value->front());
  };
  return fmt::format(
      "#ifdef PF_GEOMETRY_STAGE\nlayout({}) in;\nlayout({}, max_vertices = {}) out;\n"
      "const int pf_corners = {};\n#endif\n",
      kInputs.at(number("input_type")), kOutputs.at(number("output_type")), number("vertices_out"),
      kCorners.at(number("input_type")));
}

}  // namespace postfx
