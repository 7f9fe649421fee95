#include "graph/effect.h"

#include <fmt/format.h>

#include <cmath>

#include "base/expression.h"

namespace postfx {
namespace {

/// Works out a stage's settings for one set of arguments.
class Settings {
 public:
  Settings(const Stage& stage, const Variables& variables) : stage_(stage), variables_(variables) {}

  [[nodiscard]] double number(const std::string& key, double least, double most) const {
    const auto found = stage_.settings.find(key);
    if (found == stage_.settings.end()) return least;
    try {
      const double value = evaluate(found->second, variables_);
      if (value >= least && value <= most) return value;
      throw Error(fmt::format("comes to {}, outside {} to {}", value, least, most));
    } catch (const Error& error) {
      throw Error(stage_.location, fmt::format("'{}': {}", key, error.what()));
    }
  }

  /// Rounded up.
  [[nodiscard]] int whole(const std::string& key, int least, int most) const {
    return static_cast<int>(std::ceil(number(key, least, most)));
  }

 private:
  const Stage& stage_;
  const Variables& variables_;
};

std::vector<Operation> operations_of(const Stage& stage, const Variables& variables,
                                     std::size_t unit) {
  const Settings settings(stage, variables);
  const Function function{unit, stage.name};
  switch (stage.kind) {
    case Stage::Kind::kPoint:
      return {PointOp{function}};
    case Stage::Kind::kArea:
      if (stage.settings.at("reach") == "all") return {AreaOp{function, std::nullopt}};
      return {AreaOp{function, settings.whole("reach", 0, 4096)}};
    case Stage::Kind::kGaussian:
      return {GaussianOp{settings.number("sigma", 0, 500), settings.whole("octaves", 1, 8)}};
    case Stage::Kind::kBox: {
      const int radius = settings.whole("radius", 0, 16384);
      const int spacing = settings.whole("spacing", 1, 4096);
      return {MeanOp{Axis::kX, radius, spacing}, MeanOp{Axis::kY, radius, spacing}};
    }
    case Stage::Kind::kReduce:
      return {ReduceOp{settings.whole("factor", 1, 128), stage.anchor}};
    case Stage::Kind::kSpread:
      return {SpreadOp{function,
                       {unit, stage.name + "_centre"},
                       settings.whole("zoom", 1, 128),
                       settings.whole("reach", 0, 3)}};
  }
  return {};
}

}  // namespace

PassId add_effect(PassGraph& graph, const Effect& effect, const Arguments& arguments,
                  PassId input) {
  Unit unit;
  Variables variables;
  for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
    const Parameter& parameter = effect.parameters[i];
    const std::optional<Value>& argument = arguments.at(i);
    unit.code.append(parameter.declaration(argument), {effect.file});
    variables[parameter.name] = argument ? argument->front() : 0;
    variables["has_" + parameter.name] = argument ? 1 : 0;
  }
  unit.code.append(effect.code);
  unit.outline = glsl::outline(unit.code.text());
  graph.units.push_back(std::move(unit));

  std::vector<PassId> results;
  for (const Stage& stage : effect.stages) {
    const std::string label =
        effect.stages.size() > 1 ? effect.name + "." + stage.name : effect.name;
    std::vector<PassId> inputs;
    inputs.reserve(stage.inputs.size());
    for (const std::optional<std::size_t>& earlier : stage.inputs) {
      inputs.push_back(earlier ? results.at(*earlier) : input);
    }
    for (Operation& operation : operations_of(stage, variables, graph.units.size() - 1)) {
      inputs = {graph.add(
          {label, std::move(operation), inputs, effect.space, effect.colour, effect.alpha})};
    }
    results.push_back(inputs.front());
  }
  return results.back();
}

}  // namespace postfx
