#pragma once

#include <any>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/parameter.h"

namespace postfx {

/// What a parameter is set to: the member that suits its type. An optional one may have none.
struct Argument {
  std::optional<Value> value = {};
  std::optional<PassId> picture = {};
  std::any loaded = {};  ///< What the parameter's `load` gave.

  [[nodiscard]] bool is_set() const { return value || picture || loaded.has_value(); }
};

/// One use of an effect in one frame's graph.
struct Use {
  PassGraph& graph;
  PassId input;
  std::map<std::string, Argument> arguments;  ///< One for each parameter.
  /// The same in every frame, and no other use's. The keys of its memories start with it.
  std::string key;
  /// Adds a built-in effect, written as on the command line, such as "resize:64:64:fit=fill".
  std::function<PassId(const std::string& pass, PassId input)> apply;

  [[nodiscard]] Size input_size() const { return graph.size_of(input); }

  /// The picture, stretched to this size if it has another.
  [[nodiscard]] PassId stretched(PassId picture, Size size,
                                 std::string_view filter = "lanczos") const {
    if (graph.size_of(picture) == size) return picture;
    return apply("resize:" + std::to_string(size.width) + ":" + std::to_string(size.height) +
                     ":fit=fill:filter=" + std::string(filter),
                 picture);
  }
};

/// What every front end produces: a description, and a way to add the effect's passes to a graph.
struct Effect {
  std::string name;
  std::string family;  ///< A folder of shaders/, or a dialect.
  std::string summary;
  std::string details;
  std::vector<Parameter> parameters;
  Path folder = {};  ///< Where the paths in its parameters' presets start.
  /// In which `mask=` and `opacity=` mix its result with its input.
  Space space;
  bool uses_viewport = false;  ///< `--size` means something to it when there is an input.
  /// Returns the result. It runs for every frame, on any thread, so it reads no files. An error
  /// that any picture would meet is fatal.
  std::function<PassId(const Use&)> expand;
};

}  // namespace postfx
