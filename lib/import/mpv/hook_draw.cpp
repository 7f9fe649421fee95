#include "import/mpv/hook_draw.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "base/text.h"
#include "glsl/embedded.h"
#include "mesh/quad.h"

namespace postfx::mpv {
namespace {

/// Each bound picture has one set of macros for each of its names.
std::string bind_pictures(const Schedule& schedule, const Step& step, Draw& draw) {
  static const std::string kPicture = glsl::library("mpv/picture.glsl").text();
  static const std::string kMacros = glsl::library("mpv/names.glsl").text();
  const auto& run = std::get<HookRun>(step.work);
  std::string text;
  std::size_t index = 0;
  for (const auto& [name, id] : run.pictures) {
    const Step& picture = schedule.steps[id];
    const std::string own = fmt::format("pf_bound{}", index);
    const bool shifts = run.hook->aligns && name == run.stage && picture.offset != Offset{};
    text += fmt::format("const bool {0}_shifts = {1};\nconst bool {0}_on_grid = {2};\n", own,
                        shifts, !shifts && picture.size == step.size);
    text += replaced(kPicture, "OWN", own);
    std::vector<std::string> names = {name};
    if (name == "MAIN") names.emplace_back("MAINPRESUB");
    if (name == run.stage) names.emplace_back("HOOKED");
    for (const std::string& alias : names)
      text += replaced(replaced(kMacros, "OWN", own), "NAME", alias);
    draw.textures[own] = {index++};
    draw.uniforms[own + "_size"] = value_of(picture.size);
    draw.uniforms[own + "_pt"] = {1.0 / picture.size.width, 1.0 / picture.size.height};
    draw.uniforms[own + "_off"] = {picture.offset[0], picture.offset[1]};
  }
  return text;
}

std::string bind_resources(const UserShader& shader, const Hook& hook, Draw& draw) {
  std::string text;
  for (const auto& [name, resource] : shader.resources) {
    if (std::ranges::count(hook.binds, name) == 0) continue;
    text += resource.declarations;
    if (resource.texture) draw.textures[name] = *resource.texture;
    draw.uniforms.insert(resource.uniforms.begin(), resource.uniforms.end());
  }
  return text;
}

/// They are macros, as in the players, so that `#ifdef` finds them.
std::string bind_settings(const UserShader& shader, const Hook& hook, const Use& use, Draw& draw) {
  std::string text;
  for (const auto& [parameter, type, form] : shader.settings) {
    for (std::size_t index = 0; index < parameter.choices.size(); ++index)
      text += fmt::format("#define {} {}\n", parameter.choices[index], index);
    const std::string& name = parameter.name;
    if (!hook.mentioned.contains(name)) continue;
    const double value = setting_value(name, use);
    if (form == Setting::Form::kUniform) {
      text += fmt::format("uniform {1} pf_param_{0};\n#define {0} pf_param_{0}\n", name, type);
      draw.uniforms["pf_param_" + name] = {value};
    } else if (type == "float") {
      text += fmt::format("#define {} ({})\n", name, glsl::float_literal(value));
    } else {
      text +=
          fmt::format("#define {} ({}{})\n", name, std::llround(value), type == "uint" ? "u" : "");
    }
  }
  return text;
}

/// From 0 up to 1. The standard fixes every bit that a seed_seq gives.
double random_number(int seed, int frame, int line) {
  std::seed_seq sequence{seed, frame, line};
  std::array<std::uint32_t, 1> bits{};
  sequence.generate(bits.begin(), bits.end());
  return std::ldexp(bits[0] >> 8, -24);
}

}  // namespace

double setting_value(const std::string& name, const Use& use) {
  return use.arguments.at(name).value.value_or(Value{0}).front();
}

Draw hook_draw(const UserShader& shader, const Schedule& schedule, const Step& step,
               const Use& use) {
  const Hook& hook = *std::get<HookRun>(step.work).hook;
  Draw draw;
  draw.uniforms = {{"pf_pixel_size", {1.0 / step.size.width, 1.0 / step.size.height}},
                   {"input_size", value_of(use.input_size())},
                   {"target_size", value_of(schedule.target)}};
  if (hook.mentioned.contains("frame") || hook.mentioned.contains("random")) {
    const int frame = use.graph.moment().frame;
    draw.uniforms["frame"] = {static_cast<double>(frame)};
    draw.uniforms["random"] = {random_number(use.graph.conditions().seed, frame, hook.where.line)};
  }

  // The text depends on which pictures line up, and on constant parameters, so it is joined here.
  Program program;
  glsl::Source& code = hook.compute ? program.compute : program.fragment;
  code.append("#version 450");
  code.append(hook.extensions);
  if (hook.compute) {
    const auto& [block, threads] = *hook.compute;
    code.append(fmt::format("#define PF_COMPUTE\nlayout(local_size_x = {}, local_size_y = {}) in;",
                            threads.width, threads.height),
                hook.where);
    draw.groups = {ceil_div(step.size.width, block.width),
                   ceil_div(step.size.height, block.height)};
  } else {
    program.vertex.append("#version 450");
    glsl::append_library(program.vertex, "mpv/vertex.glsl");
    draw.mesh = clip_quad();
    draw.attributes = {{"corner", VertexField::kPosition}};
  }
  glsl::append_library(code, "mpv/prelude.glsl");
  code.append(bind_pictures(schedule, step, draw));
  code.append(bind_resources(shader, hook, draw));
  code.append(bind_settings(shader, hook, use, draw));
  code.append(hook.code);
  draw.program = std::make_shared<const Program>(std::move(program));
  return draw;
}

}  // namespace postfx::mpv
