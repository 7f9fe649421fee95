#pragma once

#include <optional>

#include "gl/handle.h"
#include "gl/texture.h"
#include "graph/draw.h"

namespace postfx::gl {

/// Directs drawing into a texture. Depth and sample buffers are kept from one pass to the next.
class Target {
 public:
  /// Clears the texture, unless the pass starts from an input. If `opaque`, alpha stays 1.
  void begin(const Texture& texture, const DrawOp& pass, bool opaque);
  /// Depth, blending and culling.
  static void set_state(const Draw& draw);
  void end();

 private:
  /// Stands in for storage that is made when it is first needed at a size.
  struct Attachment {
    RenderbufferHandle buffer;
    std::tuple<Size, GLenum, GLint> shape;

    GLuint as(Size size, GLenum format, GLint samples);
  };

  FramebufferHandle plain_;
  FramebufferHandle sampled_;
  Attachment depth_;
  Attachment samples_;
  std::optional<Size> to_resolve_;
};

}  // namespace postfx::gl
