#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/parameter.h"

namespace postfx {

/// One step of an effect. Its settings are expressions of the effect's parameters.
struct Stage {
  enum class Kind { kPoint, kArea, kGaussian, kBox, kReduce, kSpread };

  /// Names the result for later stages, and the GLSL function of the kinds that have one.
  std::string name;
  Kind kind = Kind::kPoint;
  /// Earlier stages by index. None stands for the effect's own input.
  std::vector<std::optional<std::size_t>> inputs;
  std::map<std::string, std::string> settings;
  Anchor anchor = Anchor::kTopLeft;
  Location location;
};

/// An effect as data: what every front end produces. The last stage is the result.
struct Effect {
  std::string name;
  std::string family;
  std::string summary;
  std::string details;
  std::vector<Parameter> parameters;
  Space space;
  Adds colour = Adds::kMaybe;
  Adds alpha = Adds::kMaybe;
  std::vector<Stage> stages;
  glsl::Source code;
  std::string file;
};

/// A value for each of an effect's parameters, in their order. An optional one may have none.
using Arguments = std::vector<std::optional<Value>>;

/// Adds the passes of one use of `effect` to the graph, and returns the last.
PassId add_effect(PassGraph& graph, const Effect& effect, const Arguments& arguments, PassId input);

}  // namespace postfx
