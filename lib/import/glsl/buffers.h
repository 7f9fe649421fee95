#pragma once

// glslViewer's further passes: the same file, compiled again with a macro defined.

#include "import/stages/stages.h"

namespace postfx::plain {

struct Buffer {
  std::string macro;    ///< BUFFER_N or DOUBLE_BUFFER_N.
  std::string sampler;  ///< u_bufferN or u_doubleBufferN.
  /// From the comment after the sampler's declaration.
  std::optional<Size> size = {};
  double scale = 1;

  [[nodiscard]] Size size_in(Size frame) const;
};

struct Passes {
  std::vector<Buffer> buffers;  ///< In the order in which they are drawn.
  bool has_postprocessing = false;
};

/// Those whose macros the fragment stage tests. Throws for a kind of pass that postfx lacks.
Passes passes_of(const glsl::Source& fragment, const Stages& stages);

}  // namespace postfx::plain
