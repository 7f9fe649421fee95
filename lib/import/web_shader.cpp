#include "import/web_shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "glsl/embedded.h"
#include "glsl/zeroed.h"
#include "mesh/quad.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

/// Built into GLSL 4.50 and not into WebGL, so that authors define their own.
glsl::Names later_functions_in(const glsl::Outline& outline) {
  glsl::Names names;
  for (const std::string_view name : words(
           "fma frexp ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB "
           "findMSB packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 uaddCarry usubBorrow "
           "umulExtended imulExtended textureGather textureQueryLod texture1D texture3D ftransform "
           "dFdxFine dFdyFine fwidthFine barrier imageSize")) {
    if (outline.globals.contains(name)) names.emplace(name);
  }
  return names;
}

/// "vec2(0.5, 1.f)" as it would be typed for a parameter.
std::string typed_from_glsl(std::string_view value) {
  constexpr std::size_t kLongest = 500;  // std::regex recurses for each character
  if (value.size() > kLongest) throw Error("it is too long");
  static const std::regex kConstructor(R"(^\s*(?:[biu]?vec\d|float|u?int|bool)\s*\((.*)\)\s*$)");
  static const std::regex kSuffix(R"(([\d.])[fFuU]\b|\s)");
  static const std::regex kTrue(R"(\btrue\b)");
  static const std::regex kFalse(R"(\bfalse\b)");
  std::string text = std::regex_replace(std::string(value), kConstructor, "$1");
  text = std::regex_replace(std::regex_replace(text, kTrue, "1"), kFalse, "0");
  return std::regex_replace(text, kSuffix, "$1");
}

Parameter parameter_of_type(std::string_view type, const std::string& name) {
  Parameter parameter{name, fmt::format("The shader's uniform {}.", type)};
  const std::size_t vec = type.find("vec");
  if (type == "sampler2D") {
    parameter.type = Type::kPicture;
    parameter.required = true;
  } else if (type == "int" || type == "uint") {
    parameter.type = Type::kInt;
  } else if (type == "bool") {
    parameter.type = Type::kBool;
  } else if (vec != std::string_view::npos) {
    const bool is_colour = vec == 0 && lowercase(name).find("colo") != std::string::npos;
    parameter.type = type.back() == '2'   ? Type::kVec2
                     : type.back() == '3' ? (is_colour ? Type::kColor : Type::kVec3)
                                          : (is_colour ? Type::kRgba : Type::kVec4);
  }
  return parameter;
}

}  // namespace

std::string web_main() { return glsl::out_of_the_way({"main"}).at("main"); }

glsl::Parts from_web(const glsl::Source& source, const glsl::Names& host_uniforms) {
  glsl::Parts parts = glsl::take_apart(source);
  glsl::Renames renames = glsl::reserved_words_in(parts.body.text());
  renames.merge(glsl::out_of_the_way(later_functions_in(glsl::outline(parts.body.text()))));
  renames["main"] = web_main();
  parts.body =
      glsl::zeroed(glsl::renamed(glsl::without_uniforms(parts.body, host_uniforms), renames));
  return parts;
}

glsl::Source web_header(const glsl::Parts& parts) {
  glsl::Source header;
  header.append("#version 450 compatibility");
  // WebGL's extensions are part of this version, under other names.
  header.append(glsl::renamed(parts.extensions, {{"require", "enable"}}));
  return header;
}

Draw covering_draw(Program program) {
  if (program.vertex.text().empty()) {
    program.vertex.append("#version 450 compatibility");
    glsl::append_library(program.vertex, "covering.vert");
  }
  return {.program = std::make_shared<const Program>(std::move(program)),
          .mesh = clip_quad(),
          .attributes = {{"pf_position", VertexField::kPosition}}};
}

bool can_be_parameter(const glsl::UniformDeclaration& uniform) {
  static const std::regex kTypes("bool|u?int|float|[biu]?vec[234]|sampler2D");
  return uniform.length.empty() && std::regex_match(std::string(uniform.type), kTypes);
}

Parameter uniform_parameter(const glsl::UniformDeclaration& uniform, std::string_view preset,
                            const Location& where) {
  const std::string_view type = uniform.type;
  if (!can_be_parameter(uniform)) {
    throw Error(where, fmt::format("postfx cannot set '{}', a uniform {} {}", uniform.name,
                                   uniform.length.empty() ? "of type" : "array of", type));
  }
  Parameter parameter = parameter_of_type(type, std::string(uniform.name));
  if (!parameter.is_numeric()) return parameter;
  // As in GLSL, one number fills every component, alpha too, and is converted to the type.
  Parameter numbers{parameter.name, "", Type::kList};
  numbers.counts = {parameter.components(), 1};
  try {
    Value value = numbers.parse(trimmed(preset).empty() ? "0" : typed_from_glsl(preset));
    value.resize(parameter.components(), value.front());
    if (parameter.type == Type::kInt) value[0] = std::trunc(value[0]);
    if (parameter.type == Type::kBool) value[0] = value[0] != 0 ? 1 : 0;
    parameter.preset = parameter.type != Type::kBool ? typed(value)
                       : value[0] != 0               ? "true"
                                                     : "false";
  } catch (const Error&) {
    throw Error(where, fmt::format("the default of {} is no {}: '{}'", parameter.name, type,
                                   trimmed(preset).substr(0, 80)));
  }
  return parameter;
}

Binding bind_input(Pass& pass, PassId picture, Sampling sampling) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(pass.inputs, picture) - pass.inputs.begin());
  if (index == pass.inputs.size()) pass.inputs.push_back(picture);
  return {index, sampling};
}

}  // namespace postfx
