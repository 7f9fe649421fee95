#pragma once

#include <string>
#include <vector>

#include "base/shard.h"
#include "suite/suite.h"

namespace postfx {

/// The cases of every suite that the user named.
struct Collection {
  std::vector<Case> cases;
  std::vector<Path> not_suites;  ///< TOML files in the folders that hold no cases.

  /// From suite files, and folders at any depth. Throws if there are no cases, or two share a
  /// golden.
  static Collection find(const std::vector<Path>& paths);

  /// Those whose names hold one of the filters, or match it if it has wildcards. Throws if a filter
  /// selects nothing.
  [[nodiscard]] std::vector<Case> select(const std::vector<std::string>& filters,
                                         Shard shard) const;

  /// Pictures in the suites' expected/ folders that no case of any suite beside them uses.
  [[nodiscard]] std::vector<Path> unused_goldens() const;
};

}  // namespace postfx
