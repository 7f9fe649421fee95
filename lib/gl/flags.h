#pragma once

#include "gl/handle.h"

namespace postfx::gl {

/// One word of bits that shaders can set, as the storage buffer at binding 0.
class Flags {
 public:
  Flags();

  /// The bits set since the last call.
  [[nodiscard]] unsigned take() const;
  /// Likewise, into the first word of a buffer, without waiting.
  void move_to(unsigned buffer) const;

 private:
  BufferHandle name_;
};

}  // namespace postfx::gl
