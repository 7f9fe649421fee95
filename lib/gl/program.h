#pragma once

#include <map>
#include <string>

#include "gl/uniforms.h"

namespace postfx::gl {

class LinkedProgram {
 public:
  /// A shader that does not compile is a fatal error, which names its author's file and line.
  explicit LinkedProgram(const Program& program);
  ~LinkedProgram();
  LinkedProgram(const LinkedProgram&) = delete;
  LinkedProgram& operator=(const LinkedProgram&) = delete;

  void use(const Uniforms& uniforms);
  /// Of a compute program that is in use. Later commands see what it wrote.
  static void dispatch(Size groups);

  [[nodiscard]] const UniformTable& uniforms() const { return uniforms_; }
  /// The locations of the vertex stage's inputs.
  [[nodiscard]] std::map<std::string, GLuint> attributes() const;
  /// What the geometry stage takes; triangles without one.
  [[nodiscard]] GLenum primitive() const;

 private:
  GLuint name_;
  UniformTable uniforms_;
  bool has_geometry_;
};

/// Links each program once.
class ProgramCache {
 public:
  LinkedProgram& get(const Program& program);
  LinkedProgram& get_compute(const glsl::Source& shader);
  /// Forgets them all if they have grown many. References are then void.
  void trim();

 private:
  std::map<std::string, LinkedProgram> programs_;
};

}  // namespace postfx::gl
