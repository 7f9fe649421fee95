#pragma once

#include "pipeline/pipeline.h"
#include "render/renderer.h"
#include "support/support.h"

namespace postfx::test {

using Passes = std::vector<std::string>;

/// A test with a context, and a folder for shader files.
class Rendering : public InFolder {
 public:
  /// The result has the source's depth and encoding.
  Image render(const Passes& passes, const Image& source, const PlanOptions& options = {}) {
    Description target = source.description();
    target.alpha = true;
    return renderer_.render(
        make_plan(build_pipeline(passes), source.description(), target, options), source.copy());
  }

 private:
  Renderer renderer_{{}};
};

}  // namespace postfx::test
