#include "import/transition/transition.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "glsl/embedded.h"
#include "import/carried_alpha.h"
#include "import/host.h"
#include "import/web_shader.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

enum class Fit { kCover, kContain, kStretch };

/// What follows `=` in a comment at the start of the text, as in `// = 0.5; // why`.
std::string_view commented_value(std::string_view text) {
  const std::size_t comment = std::min(text.find("//"), text.find("/*"));
  if (comment == std::string_view::npos) return "";
  text = trimmed(text.substr(comment + 2));
  if (!text.starts_with('=')) return "";
  text.remove_prefix(1);
  return text.substr(0, std::min({text.find(';'), text.find("//"), text.find("*/")}));
}

std::vector<Parameter> own_parameters(const glsl::Source& body) {
  std::vector<Parameter> parameters;
  for (const glsl::UniformDeclaration& uniform : glsl::uniform_declarations(body.text())) {
    if (uniform.name.starts_with("pf_") ||
        std::ranges::count(parameters, uniform.name, &Parameter::name) > 0)
      continue;
    std::string_view preset = uniform.initialiser;
    if (preset.empty()) preset = commented_value(uniform.own_text);
    if (preset.empty() && trimmed(uniform.rest_of_line).starts_with('/'))
      preset = commented_value(uniform.rest_of_line);
    if (uniform.name == "to")
      throw Error(body.locate(uniform.line), "'to' is the host's picture; read it with getToColor");
    parameters.push_back(uniform_parameter(uniform, preset, body.locate(uniform.line)));
  }
  return parameters;
}

/// The comments before the code, which name the author and the licence.
std::string opening_comments(std::string_view text) {
  std::string comments;
  for (const std::string_view line : split(trimmed(text), '\n')) {
    if (!line.starts_with("//")) break;
    comments += std::string(trimmed(line.substr(2))) + "\n";
  }
  return comments;
}

Draw draw_of(const glsl::Parts& parts, std::string_view statement) {
  Program program{.fragment = web_header(parts)};
  glsl::append_library(program.fragment, "transition/pictures.glsl");
  glsl::append_main(program.fragment, statement, parts.body);
  return covering_draw(std::move(program));
}

struct Transition {
  std::string name;
  Draw draw;
  Draw dissolve;  ///< Its alpha is what a transition that ignores alpha should have given.
  std::vector<Parameter> own;

  PassId add(const Use& use, Draw with, PassId from, PassId to) const {
    const Size size = use.graph.size_of(from);
    const Size other = use.graph.size_of(to);
    const double across = static_cast<double>(other.width) / size.width;
    const double down = static_cast<double>(other.height) / size.height;
    const auto fit = static_cast<Fit>(static_cast<int>(use.arguments.at("to_fit").value->front()));
    const double step = fit == Fit::kContain ? std::max(across, down) : std::min(across, down);
    with.uniforms = {
        {"progress", *use.arguments.at("progress").value},
        {"ratio", {static_cast<double>(size.width) / size.height}},
        {"pf_to_scale", fit == Fit::kStretch ? Value{1, 1} : Value{step / across, step / down}},
        {"pf_to_level", {std::max(0.0, std::log2(step))}},
        {"pf_to_has_bars", {fit == Fit::kContain && across != down ? 1.0 : 0.0}}};
    Pass pass{.label = name, .operation = {}, .space = kWebSpace};
    with.textures = {{"pf_from", bind_input(pass, from)},
                     {"pf_to", bind_input(pass, to, {.mipmaps = step > 1})}};
    for (const Parameter& parameter : own) {
      const Argument& argument = use.arguments.at(parameter.name);
      if (argument.value) with.uniforms[parameter.name] = *argument.value;
      if (argument.picture)
        with.textures.emplace(parameter.name, bind_input(pass, *argument.picture));
    }
    pass.operation = DrawOp{size, display_format(use), {std::move(with)}};
    return use.graph.add(std::move(pass));
  }

  PassId operator()(const Use& use) const {
    const PassId to = *use.arguments.at("to").picture;
    const bool has_alpha = use.graph.may_have_alpha(use.input) || use.graph.may_have_alpha(to);
    return with_chosen_alpha(
        use,
        [&](const auto& see, const std::string& /*key*/) {
          return add(use, draw, see(use.input), see(to));
        },
        has_alpha ? add(use, dissolve, use.input, to) : use.input);
  }
};

}  // namespace

bool is_transition(std::string_view text, const Path& /*path*/) {
  const glsl::Outline outline = glsl::outline(text);
  return outline.functions.contains("transition") && !outline.functions.contains("main");
}

Effect import_transition(std::string_view text, const Path& path) {
  const glsl::Parts parts = from_web(glsl::source_of(text, path.string()), {"progress", "ratio"});
  const Transition transition{
      path.filename().string(), draw_of(parts, "gl_FragColor = transition(pf_uv);"),
      draw_of({}, "gl_FragColor = mix(getFromColor(pf_uv), getToColor(pf_uv), progress);"),
      own_parameters(parts.body)};
  std::vector<Parameter> parameters = {
      {.name = "to",
       .help = "The picture that the input turns into.",
       .type = Type::kPicture,
       .required = true},
      {"progress", "0 shows the input, and 1 the other picture.", Type::kFloat, "0.5", {{0, 1}}}};
  std::ranges::copy(transition.own, std::back_inserter(parameters));
  parameters.push_back({"to_fit",
                        "How a picture of another shape is fitted to the input's.",
                        Type::kChoice,
                        "cover",
                        {},
                        {"cover", "contain", "stretch"}});
  parameters.push_back(output_alpha_parameter());
  return {.name = transition.name,
          .family = "transition",
          .summary = "A GL Transition",
          .details = opening_comments(text),
          .parameters = std::move(parameters),
          .space = {},
          .expand = transition};
}

}  // namespace postfx
