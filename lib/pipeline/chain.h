#pragma once

#include <vector>

#include "pipeline/call.h"

namespace postfx {

/// Passes of which each reads the one before, unless it names another: those of a command line, or
/// of a pipeline file. Labels belong to their chain.
class Chain {
 public:
  explicit Chain(Scope scope) : scope_(std::move(scope)) {}

  void add(const std::string& pass);

  [[nodiscard]] bool uses_viewport() const;

  /// Returns the result. `arguments` are for the scope's parameters.
  PassId expand(PassGraph& graph, PassId input, const std::string& key,
                const std::map<std::string, Argument>& arguments = {}) const;

 private:
  Scope scope_;
  std::vector<Call> calls_;
};

}  // namespace postfx
