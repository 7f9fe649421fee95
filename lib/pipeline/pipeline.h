#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"
#include "graph/graph.h"

namespace postfx {

class Chain;

/// Passes written as on the command line, with all that they need loaded. It makes a graph for any
/// picture and frame, from any thread.
class Pipeline {
 public:
  static constexpr std::size_t kMostPasses = 1000;

  /// Every wrong name or value is refused here, before any picture is touched. Paths start from
  /// `folder`.
  explicit Pipeline(const std::vector<std::string>& passes = {}, const Path& folder = {},
                    std::size_t most_passes = kMostPasses);

  [[nodiscard]] PassGraph graph(const Conditions& conditions) const;

  [[nodiscard]] const std::vector<std::string>& passes() const { return passes_; }
  /// The shaders, pictures and tables that were read.
  [[nodiscard]] const std::set<Path>& files() const { return files_; }
  [[nodiscard]] bool uses_viewport() const;
  /// Whether a frame may depend on those before it.
  [[nodiscard]] bool remembers() const { return remembers_; }

 private:
  std::vector<std::string> passes_;
  std::set<Path> files_;
  std::shared_ptr<const Chain> chain_;
  bool remembers_ = true;
};

}  // namespace postfx
