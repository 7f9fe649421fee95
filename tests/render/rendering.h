#pragma once

#include "pipeline/pipeline.h"
#include "render/renderer.h"
#include "support/support.h"

namespace postfx::test {

using Passes = std::vector<std::string>;

struct Settings {
  bool fuse = true;
  bool mix_linear = true;
  double time = 0;
  std::optional<Size> viewport = {};
};

/// A test with a context, and a folder for shader files.
class Rendering : public InFolder {
 public:
  /// The result has the source's depth and encoding.
  Image render(const Passes& passes, const Image& source, const Settings& settings = {}) {
    Description target = source.description();
    target.alpha = true;
    const PassGraph graph = Pipeline(passes).graph(
        {source.description(), {.time = settings.time}, settings.viewport, 0, settings.mix_linear});
    return renderer_.render(make_plan(graph, target, {settings.fuse}), source.copy());
  }

 private:
  Renderer renderer_;
};

}  // namespace postfx::test
