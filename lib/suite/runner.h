#pragma once

#include <functional>
#include <vector>

#include "base/protected_files.h"
#include "compare/verdict.h"
#include "render/renderer.h"
#include "suite/suite.h"

namespace postfx {

struct RunOptions {
  bool update = false;    ///< Rewrite the goldens that fail.
  bool evidence = false;  ///< Keep pictures of the failures in their verdicts.
  int jobs = 1;
};

/// Renders each case and holds it against its golden. A render that fails is kept in failed/.
/// No file in `inputs` is replaced. Throws only if there is no context.
std::vector<Verdict> run_cases(const std::vector<Case>& cases, const RunOptions& options,
                               const ProtectedFiles& inputs, Renderer& renderer,
                               const std::function<void(const Verdict&)>& report);

}  // namespace postfx
