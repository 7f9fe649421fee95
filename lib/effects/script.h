#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/effect.h"

namespace postfx {

/// One step of an effect. Its settings are expressions of the effect's variables.
struct Stage {
  enum class Kind {
    kPoint,
    kArea,
    kGaussian,
    kBox,
    kReduce,
    kSpread,
    kResample,
    kFlood,
    kMesh,
    kEffect
  };

  /// Names the result for later stages, and the GLSL function of the kinds that have one.
  std::string name;
  Kind kind = Kind::kPoint;
  std::string function;  ///< The same as `name`, unless two stages share one.
  /// Earlier stages, picture parameters, "input" or "previous".
  std::vector<std::string> inputs;
  std::vector<std::string> lookups;
  std::map<std::string, std::string> settings;
  /// kMoves keeps its input's numbers as they are. kData gives four numbers that are no colour.
  enum class Role { kColour, kMoves, kData } role = Role::kColour;
  Anchor anchor = Anchor::kTopLeft;
  Axis axis = Axis::kX;
  Location location;
};

/// An expression in a header, with a name or a message.
struct Formula {
  std::string expression;
  std::string text;
  Location location;
};

/// An effect file in postfx's own format, parsed. The last stage is the result.
struct Script {
  std::string name;
  std::string file;
  std::vector<Parameter> parameters;
  std::set<std::string> masks;  ///< The picture parameters that arrive as masks.
  Space space;
  Adds colour = Adds::kMaybe;
  Adds alpha = Adds::kMaybe;
  bool opaque = false;
  std::vector<Formula> lets;
  std::vector<Formula> checks;
  std::vector<Stage> stages;
  glsl::Source code;
  glsl::Outline outline;
};

/// Adds the passes of one use of a script to the graph, and returns the last.
PassId expand_script(const Script& script, const Use& use);

}  // namespace postfx
