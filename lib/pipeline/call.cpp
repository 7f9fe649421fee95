#include "pipeline/call.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "graph/mask.h"
#include "graph/placement.h"
#include "image/io.h"
#include "pipeline/library.h"
#include "pipeline/pass_text.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

constexpr std::string_view kGeneralPrefix = "pass.";

/// Those of every pass, besides `as` and `dialect`.
const std::vector<Parameter>& general_parameters() {
  static const std::vector<Parameter> kParameters = {{"in", "", Type::kPicture},
                                                     {"mask", "", Type::kPicture},
                                                     {"opacity", "", Type::kFloat, {}, {{0, 1}}}};
  return kParameters;
}

const Parameter* find_parameter(const std::vector<Parameter>& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<std::string> names_of(const std::vector<Parameter>& parameters) {
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &Parameter::name);
  return names;
}

bool is_one_number(const Parameter& parameter) { return parameter.type <= Type::kBool; }

std::shared_ptr<const Image> load_image(const Path& path) {
  Picture picture = read_picture(path);
  if (!picture.metadata.icc.empty()) convert_to_srgb(picture);
  return std::make_shared<const Image>(std::move(picture.frames.front().image));
}

}  // namespace

PassId Site::find(const std::string& label, PassId like) {
  if (!labels.contains(label)) {
    labels[label] =
        graph.moment().frame == 0 ? like : graph.add(recalled(key, graph.passes()[like], {}));
  }
  return labels[label];
}

Call::Call(const std::string& text, const Scope& scope) {
  PassText pass = parse_pass_text(text);
  std::string dialect;
  std::erase_if(pass.arguments, [&](const PassText::Argument& argument) {
    const bool is_dialect = argument.key == "dialect" || argument.key == "pass.dialect";
    if (is_dialect) dialect = trimmed(argument.value);
    return is_dialect;
  });
  effect_ = load_effect(pass.name, scope.folder, dialect);
  const std::vector<Parameter>& parameters = effect_->parameters;
  try {
    auto next_bare = parameters.begin();
    for (const auto& [key, value] : pass.arguments) {
      if (key.empty() && parameters.empty()) throw Error("it takes no parameters");
      if (key.empty() && next_bare == parameters.end()) {
        throw Error(
            fmt::format("too many values; it takes {}", fmt::join(names_of(parameters), ", ")));
      }
      give(key.empty() ? next_bare++->name : key, std::string(trimmed(value)), scope);
    }
    for (const Parameter& parameter : parameters) {
      if (given_.contains(parameter.name)) continue;
      if (parameter.required)
        throw Error(fmt::format("it needs {}=, {}", parameter.name, parameter.expected()));
      given_[parameter.name] =
          parameter.preset ? understand(parameter, *parameter.preset, {effect_->folder}) : Given{};
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", effect_->name, error.what()));
  }
}

void Call::give(const std::string& key, const std::string& value, const Scope& scope) {
  const Parameter* own = find_parameter(effect_->parameters, replaced(key, "-", "_"));
  const std::string name =
      key.starts_with(kGeneralPrefix) ? key.substr(kGeneralPrefix.size()) : key;
  // Those that place a mesh are general too, though only effects that draw one have them.
  if (own == nullptr && find_parameter(placement_parameters(), name) != nullptr)
    own = find_parameter(effect_->parameters, name);
  if (own == nullptr && name == "as") {
    if (!label_.empty()) throw Error("as is given twice");
    label_ = value.substr(value.starts_with('@') ? 1 : 0);
    if (label_.empty() || scope.labels.contains(label_))
      throw Error(fmt::format("as= needs a new label, not '{}'", value));
    return;
  }
  const Parameter* parameter = own != nullptr ? own : find_parameter(general_parameters(), name);
  if (parameter == nullptr) {
    const std::string hint = suggestion(key, names_of(effect_->parameters));
    const std::string general = suggestion(key, {"as", "in", "mask", "opacity"});
    const bool is_near = general.starts_with("; did") && !hint.starts_with("; did");
    throw Error(fmt::format("unknown parameter '{}'{}", key,
                            is_near                       ? general
                            : effect_->parameters.empty() ? ""
                                                          : hint));
  }
  if (!(own != nullptr ? given_ : general_)
           .emplace(parameter->name, understand(*parameter, value, scope))
           .second) {
    throw Error(fmt::format("{} is given twice", parameter->name));
  }
}

Call::Given Call::understand(const Parameter& parameter, const std::string& text,
                             const Scope& scope) {
  const Parameter* outer = find_parameter(scope.parameters, text);
  if (outer != nullptr && !is_one_number(*outer)) {
    if (outer->type == parameter.type && outer->choices == parameter.choices &&
        outer->counts == parameter.counts)
      return {.forwarded = text};
    throw Error(fmt::format("{} must be {}, and {} is {}", parameter.name, parameter.expected(),
                            text, outer->expected()));
  }
  if (text.empty() && !parameter.is_numeric())
    throw Error(fmt::format("{} must be {}", parameter.name, parameter.expected()));
  if (parameter.type == Type::kFile)
    return {.fixed = {.loaded = parameter.load(text, scope.folder)}};
  if (parameter.type == Type::kPicture) {
    if (!text.starts_with('@')) {
      if (scope.labels.contains(text) && !file_id(scope.folder / text))
        throw Error(fmt::format("there is no file '{0}'; a label is written @{0}", text));
      return {.image = load_image(scope.folder / text)};
    }
    if (scope.labels.contains(text.substr(1))) return {.label = text.substr(1)};
    throw Error(
        fmt::format("no earlier pass has the label '{}'{}", text.substr(1),
                    suggestion(text.substr(1), {scope.labels.begin(), scope.labels.end()})));
  }
  Variables known = pass_variables();
  for (const Parameter& other : scope.parameters) {
    if (is_one_number(other)) known[other.name] = 0;
  }
  const std::set<std::string> used = parameter.variables_in(text, known);
  if (used.empty()) return {.fixed = {parameter.parse(text)}};
  return {.expression = text,
          .reads_clock = used.contains("t") || used.contains("frame") || used.contains("audio"),
          .reads_size = used.contains("width") || used.contains("height")};
}

Argument Call::resolve(const Parameter& parameter, const Given& given, Site& site, PassId input) {
  if (given.image) return {.picture = site.graph.add_picture(parameter.name, given.image)};
  if (!given.label.empty()) return {.picture = site.find(given.label, input)};
  if (!given.forwarded.empty()) return site.arguments.at(given.forwarded);
  if (given.expression.empty()) return given.fixed;
  Variables variables =
      pass_variables(given.reads_clock ? site.graph.moment() : Moment{}, site.graph.size_of(input));
  for (const auto& [name, argument] : site.arguments)
    variables[name] = argument.value.value_or(Value{0}).front();
  if (const auto outer = site.arguments.find(given.expression);
      outer != site.arguments.end() && !outer->second.is_set() && !parameter.preset)
    return {};
  try {
    return {parameter.parse(given.expression, variables)};
  } catch (const Error& error) {
    throw given.reads_size || given.reads_clock ? error : Error::fatal(error.what());
  }
}

Argument Call::general(const std::string& name, Site& site, PassId input) const {
  const auto found = general_.find(name);
  return found == general_.end()
             ? Argument{}
             : resolve(*find_parameter(general_parameters(), name), found->second, site, input);
}

PassId Call::expand(Site& site, PassId input, const std::string& key) const {
  input = general("in", site, input).picture.value_or(input);
  int helpers = 0;
  Use use{site.graph, input, {}, key, [&](const std::string& text, PassId from) {
            Site own{site.graph, key, {{"source", PassGraph::kSource}, {"input", from}}};
            return Call(text, {}).expand(own, from, fmt::format("{}+{}", key, helpers++));
          }};
  Argument mask;
  Argument opacity;
  try {
    for (const Parameter& parameter : effect_->parameters)
      use.arguments[parameter.name] = resolve(parameter, given_.at(parameter.name), site, input);
    mask = general("mask", site, input);
    opacity = general("opacity", site, input);
  } catch (const Error& error) {
    throw error.within(effect_->name);
  }
  const PassId result = effect_->expand(use);
  if (!mask.is_set() && !opacity.is_set()) return result;
  try {
    return add_fade(use, result, mask.picture, opacity.value.value_or(Value{1}).front(),
                    effect_->space);
  } catch (const Error& error) {
    throw error.within(effect_->name);
  }
}

}  // namespace postfx
