#pragma once

#include <map>

#include "gl/program.h"

namespace postfx::gl {

/// A mesh on the device.
class Vertices {
 public:
  /// The mesh must outlive it.
  explicit Vertices(const Mesh& mesh);

  /// With the program that is in use.
  void draw(const LinkedProgram& program, const Draw& draw);

 private:
  struct Indices {
    BufferHandle buffer;
    GLsizei count = 0;
  };

  const Indices& indices_for(GLenum primitive);

  const Mesh* mesh_;
  BufferHandle vertices_;
  std::map<GLenum, Indices> indices_;
};

}  // namespace postfx::gl
