#pragma once

#include <string>
#include <vector>

#include "gl/handle.h"
#include "graph/draw.h"

namespace postfx::gl {

/// A program's sampler or image, with the unit that is its own.
struct Slot {
  std::string name;
  unsigned unit = 0;
  bool is_rectangle = false;
};

/// What a linked program declares, and the means to set it.
class UniformTable {
 public:
  explicit UniformTable(GLuint program);

  [[nodiscard]] const std::vector<Slot>& samplers() const { return samplers_; }
  [[nodiscard]] const std::vector<Slot>& images() const { return images_; }

  /// Sets all that are numbers. The program is in use.
  void set(const Uniforms& uniforms);

 private:
  /// One scalar, vector or matrix, or an array of them.
  struct Variable {
    std::string name;
    GLenum scalar = GL_FLOAT;
    GLint rows = 1;
    GLint columns = 1;
    GLint count = 1;
    GLint location = -1;
    GLint block = -1;
    GLint offset = 0;
    GLint array_stride = 0;
    GLint matrix_stride = 0;
    GLint row_major = 0;
    Value initial;
    Value current;
  };

  struct Block {
    BufferHandle buffer;
    std::vector<char> bytes;
  };

  void add(GLuint program, GLuint index);
  void store(const Variable& variable);

  std::vector<Variable> variables_;
  std::vector<Block> blocks_;
  std::vector<Slot> samplers_;
  std::vector<Slot> images_;
};

/// The name of a program's uniform or input, without the "[0]" of an array.
std::string resource_name(GLuint program, GLenum interface, GLuint index);

}  // namespace postfx::gl
