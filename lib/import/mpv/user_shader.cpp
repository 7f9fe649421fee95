#include "import/mpv/user_shader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/embedded.h"
#include "glsl/foreign.h"

namespace postfx::mpv {
namespace {

constexpr int kMostThreads = 1024;

std::string stage_of(const Directive& directive) {
  static const std::vector<std::string> kStages = {
      "RGB",          "LUMA",       "CHROMA",     "ALPHA",     "XYZ",    "CHROMA_SCALED",
      "ALPHA_SCALED", "NATIVE",     "MAINPRESUB", "MAIN",      "LINEAR", "SIGMOID",
      "PREKERNEL",    "POSTKERNEL", "SCALED",     "PREOUTPUT", "OUTPUT"};
  return canonical(kStages[directive.choice(kStages)]);
}

void obey(const Directive& directive, Hook& hook) {
  const std::string_view key = directive.key;
  if (key == "HOOK") {
    hook.stages.push_back(stage_of(directive));
  } else if (key == "BIND") {
    hook.binds.push_back(directive.name());
  } else if (key == "SAVE") {
    hook.save = directive.name() == "HOOKED" ? "" : canonical(directive.name());
  } else if (key == "DESC") {
    hook.label = directive.value;
  } else if (key == "WIDTH" || key == "HEIGHT" || key == "WHEN") {
    (key == "WHEN"    ? hook.when
     : key == "WIDTH" ? hook.width
                      : hook.height) = Formula::parse(directive);
  } else if (key == "OFFSET" && directive.value == "ALIGN") {
    hook.aligns = true;
  } else if (key == "OFFSET") {
    std::ranges::copy(directive.numbers(2, 2), hook.offset.begin());
  } else if (key == "COMPUTE") {
    const std::vector<int> sides = directive.counts(2, 4, kMostThreads);
    if (sides.size() == 3) throw Error(directive.where, "COMPUTE takes 2 or 4 numbers");
    hook.compute = {{sides[0], sides[1]}, {sides[sides.size() - 2], sides.back()}};
  } else if (key == "COMPONENTS") {
    std::ignore = directive.counts(1, 1, 4);  // all four are stored, as in libplacebo
  } else {
    throw directive.unknown({"HOOK", "BIND", "SAVE", "DESC", "WIDTH", "HEIGHT", "WHEN", "OFFSET",
                             "COMPUTE", "COMPONENTS"});
  }
}

void add_code(const Block& block, Hook& hook) {
  // The same thing, in the form that the prelude can turn into a plain fetch.
  std::string body(block.body);
  for (const std::string& name : hook.binds)
    body = replaced(body, fmt::format("{0}_tex({0}_pos)", name), name + "_texOff(0)");
  glsl::Source source;
  source.append(body, block.body_start);
  glsl::Parts parts = glsl::take_apart(source);
  parts.body = glsl::renamed(parts.body, glsl::reserved_words_in(parts.body.text()));
  hook.mentioned = glsl::outline(parts.body.text()).mentioned;
  if (!hook.mentioned.contains("hook")) throw Error(hook.where, "this pass has no function hook()");
  hook.extensions = parts.extensions;
  if (hook.mentioned.contains("linearize") || hook.mentioned.contains("delinearize")) {
    glsl::append_library(hook.code, "colour.glsl");
    hook.code.append("#define linearize pf_decode\n#define delinearize pf_encode");
  }
  glsl::append_main(hook.code, hook.compute ? "hook();" : "pf_colour = hook();", parts.body);
}

Hook parse_hook(const Block& block) {
  Hook hook{block.directives[0].where};
  for (const Directive& directive : block.directives) obey(directive, hook);
  if (hook.stages.empty()) throw Error(hook.where, "this pass has no HOOK line");
  add_code(block, hook);
  return hook;
}

void check_variables(const Formula& formula, const std::vector<Setting>& settings) {
  std::vector<std::string> known;
  for (const Setting& setting : settings) {
    known.push_back(setting.parameter.name);
    std::ranges::copy(setting.parameter.choices, std::back_inserter(known));
  }
  for (const std::string& name : formula.variables()) {
    if (std::ranges::count(known, name) == 0)
      throw Error(formula.where,
                  fmt::format("there is no PARAM '{}'{}", name, suggestion(name, known)));
  }
}

}  // namespace

UserShader parse_user_shader(std::string_view text, const Path& path) {
  UserShader shader{path};
  for (const Block& block : blocks_of(text, path)) {
    const Directive& first = block.directives[0];
    if (first.key == "TEXTURE" || first.key == "BUFFER") {
      shader.resources.emplace(first.name(),
                               first.key == "TEXTURE" ? parse_texture(block) : parse_buffer(block));
    } else if (first.key != "PARAM") {
      shader.hooks.push_back(parse_hook(block));
    } else if (std::ranges::none_of(shader.settings, [&](const Setting& setting) {
                 return setting.parameter.name == first.value;
               })) {
      shader.settings.push_back(parse_setting(block));
    }
  }
  if (shader.hooks.empty())
    throw Error(Location{path.string()}, "it has no pass with a //!HOOK line");
  for (const Hook& hook : shader.hooks) {
    shader.textures.insert(hook.stages.begin(), hook.stages.end());
    shader.textures.insert(hook.binds.begin(), hook.binds.end());
    for (const Formula* formula : {&hook.when, &hook.width, &hook.height}) {
      check_variables(*formula, shader.settings);
      for (const std::string& name : formula->textures()) shader.textures.insert(name);
    }
  }
  return shader;
}

}  // namespace postfx::mpv
