#include "pipeline/pipeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "effects/library.h"
#include "pipeline/pass_text.h"

namespace postfx {
namespace {

constexpr std::size_t kMostPasses = 1000;

Arguments bind_arguments(const std::vector<Parameter>& parameters, const PassText& pass) {
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &Parameter::name);
  Arguments arguments(parameters.size());
  std::size_t next_bare = 0;
  for (const auto& [key, value] : pass.arguments) {
    if (names.empty()) throw Error("it takes no parameters");
    const std::size_t index =
        key.empty() ? next_bare++
                    : static_cast<std::size_t>(std::ranges::find(names, key) - names.begin());
    if (index >= names.size()) {
      throw Error(key.empty()
                      ? fmt::format("too many values; it takes {}", fmt::join(names, ", "))
                      : fmt::format("unknown parameter '{}'{}", key, suggestion(key, names)));
    }
    if (arguments[index]) throw Error(fmt::format("{} is given twice", names[index]));
    arguments[index] = parameters[index].parse(value);
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::optional<std::string>& preset = parameters[i].preset;
    if (!arguments[i] && preset) arguments[i] = parameters[i].parse(*preset);
  }
  return arguments;
}

}  // namespace

PassGraph build_pipeline(const std::vector<std::string>& passes, const Path& folder) {
  if (passes.size() > kMostPasses) {
    throw Error(fmt::format("{} passes are over the limit of {}", passes.size(), kMostPasses));
  }
  PassGraph graph;
  for (const std::string& text : passes) {
    const PassText pass = parse_pass_text(text);
    const Effect effect = load_effect(pass.name, folder);
    Arguments arguments;
    try {
      arguments = bind_arguments(effect.parameters, pass);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", effect.name, error.what()));
    }
    graph.output = add_effect(graph, effect, arguments, graph.output);
  }
  return graph;
}

}  // namespace postfx
