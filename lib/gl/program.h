#pragma once

#include <array>
#include <span>

#include "base/geometry.h"
#include "glsl/source.h"

namespace postfx::gl {

class ComputeProgram {
 public:
  /// A shader that does not compile is a fatal error, which names its author's file and line.
  explicit ComputeProgram(const glsl::Source& source);
  ~ComputeProgram();
  ComputeProgram(const ComputeProgram&) = delete;
  ComputeProgram& operator=(const ComputeProgram&) = delete;

  /// Sets the ivec4 array at location 0 and dispatches. Later commands see what it wrote.
  void run(std::span<const std::array<int, 4>> uniforms, Size groups) const;

 private:
  unsigned name_;
};

}  // namespace postfx::gl
