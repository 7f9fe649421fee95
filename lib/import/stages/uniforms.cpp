#include "import/stages/uniforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

enum class Known { kTime, kDelta, kFrame, kDate, kResolution };

std::optional<Known> known_as(const std::string& name) {
  static const std::regex kPrefix("^(?:u_|[ui](?=[A-Z]))");
  static const std::map<std::string, Known> kNames = {
      {"time", Known::kTime},   {"delta", Known::kDelta}, {"timedelta", Known::kDelta},
      {"frame", Known::kFrame}, {"date", Known::kDate},   {"resolution", Known::kResolution}};
  const auto found = kNames.find(lowercase(std::regex_replace(name, kPrefix, "")));
  return found == kNames.end() ? std::nullopt : std::optional(found->second);
}

/// How many numbers one of this type takes; 0 if it is not made of numbers.
std::size_t components_of(const std::string& type) {
  static const std::regex kShape(
      R"((?:float|double|u?int|bool)|[biud]?vec([2-4])|d?mat([2-4])(?:x([2-4]))?)");
  std::smatch shape;
  if (!std::regex_match(type, shape, kShape)) return 0;
  if (shape[1].matched) return std::stoul(shape[1]);
  return shape[2].matched ? std::stoul(shape[2]) * std::stoul(shape[shape[3].matched ? 3 : 2]) : 1;
}

}  // namespace

std::optional<Parameter> number_parameter(const DeclaredUniform& uniform) {
  constexpr std::size_t kMostNumbers = 4096;
  const std::size_t components = components_of(uniform.type);
  if (components == 0) return std::nullopt;
  Parameter parameter{uniform.name, uniform.comment};
  if (parameter.help.empty()) {
    parameter.help = fmt::format(
        uniform.length.empty() ? fmt::runtime("uniform {}") : fmt::runtime("uniform {}[{}]"),
        uniform.type, uniform.length);
  }
  const bool is_colour = lowercase(uniform.name).find("colo") != std::string::npos;
  if (!uniform.length.empty() || uniform.type.find("mat") != std::string::npos) {
    parameter.type = Type::kList;
    // The length may be a macro, and then any will do.
    const double length = uniform.length.empty() ? 1 : parse_number(uniform.length).value_or(1e9);
    for (std::size_t n = 1;
         n == 1 || (static_cast<double>(n) <= length && n * components <= kMostNumbers); ++n)
      parameter.counts.push_back(n * components);
  } else if (components > 1) {
    parameter.type = components == 2   ? Type::kVec2
                     : components == 3 ? (is_colour ? Type::kColor : Type::kVec3)
                                       : (is_colour ? Type::kRgba : Type::kVec4);
  } else if (uniform.type == "bool" || uniform.type.ends_with("int")) {
    parameter.type = uniform.type == "bool" ? Type::kBool : Type::kInt;
  }
  return parameter;
}

std::optional<Parameter> sampler_parameter(const DeclaredUniform& uniform) {
  if (!uniform.is_used || uniform.type == "samplerCube") return std::nullopt;
  if (uniform.type == "sampler2D" || uniform.type == "sampler2DRect" ||
      uniform.type.starts_with("samplerJit")) {
    return Parameter{uniform.name, "The picture for this sampler, if not the input",
                     Type::kPicture};
  }
  throw Error(uniform.location,
              fmt::format("'{}' is a {}, and postfx has only flat pictures for it", uniform.name,
                          uniform.type));
}

std::vector<Parameter> uniform_parameters(const Stages& stages, const glsl::Names& hosts_own) {
  std::vector<Parameter> numbers;
  std::vector<Parameter> others;
  for (const DeclaredUniform& uniform : stages.uniforms()) {
    if (hosts_own.contains(uniform.name)) continue;
    std::optional<Parameter> parameter =
        uniform.is_sampler() ? sampler_parameter(uniform) : number_parameter(uniform);
    if (!parameter) continue;
    if (uniform.is_sampler()) {
      others.push_back(*parameter);
    } else if (const std::optional<Known> known = known_as(uniform.name)) {
      parameter->help += known == Known::kResolution ? "; if not given, the frame's size"
                                                     : "; if not given, from the clock";
      others.push_back(*parameter);
    } else {
      parameter->help +=
          "; if not given, " + (uniform.initialiser.empty() ? "0" : uniform.initialiser);
      numbers.push_back(*parameter);
    }
  }
  numbers.insert(numbers.end(), others.begin(), others.end());
  return numbers;
}

Uniforms well_known_uniforms(const Use& use, const Stages& stages, Size frame) {
  Uniforms uniforms;
  for (const DeclaredUniform& uniform : stages.uniforms()) {
    const std::optional<Known> known = known_as(uniform.name);
    if (!known || !uniform.is_used) continue;
    Value& value = uniforms[uniform.name];
    if (known == Known::kResolution) {
      value = value_of(frame);
      value.push_back(1);
      continue;
    }
    const Moment& moment = use.graph.moment();
    if (known == Known::kTime) value = {moment.time};
    if (known == Known::kDelta) value = {moment.delta};
    if (known == Known::kFrame) value = {static_cast<double>(moment.frame)};
    if (known == Known::kDate) {
      value = glsl::date_at(moment.time);
      --value[1];  // these hosts count months from 0
    }
  }
  return uniforms;
}

void set_given_uniforms(const Use& use, const Stages& stages, Uniforms& uniforms) {
  for (const DeclaredUniform& uniform : stages.uniforms()) {
    const auto given = use.arguments.find(uniform.name);
    if (given != use.arguments.end() && given->second.value)
      uniforms[uniform.name] = *given->second.value;
  }
}

PassId picture_for(const Use& use, const std::string& name) {
  const auto given = use.arguments.find(name);
  return given == use.arguments.end() ? use.input : given->second.picture.value_or(use.input);
}

}  // namespace postfx
