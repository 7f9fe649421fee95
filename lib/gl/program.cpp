#include "gl/program.h"

#include <glad/gl.h>

#include <string>

namespace postfx::gl {
namespace {

GLuint compile(const glsl::Source& source) {
  const char* text = source.text().c_str();
  const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;

  std::string log(std::size_t{1} << 16, '\0');
  GLsizei length = 0;
  glGetProgramInfoLog(program, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(static_cast<std::size_t>(length));
  glDeleteProgram(program);
  throw Error::fatal("a shader does not compile:\n" + source.translate_log(log));
}

}  // namespace

ComputeProgram::ComputeProgram(const glsl::Source& source) : name_(compile(source)) {}

ComputeProgram::~ComputeProgram() { glDeleteProgram(name_); }

void ComputeProgram::run(std::span<const std::array<int, 4>> uniforms, Size groups) const {
  glUseProgram(name_);
  glUniform4iv(0, static_cast<GLsizei>(uniforms.size()), uniforms.front().data());
  glDispatchCompute(static_cast<GLuint>(groups.width), static_cast<GLuint>(groups.height), 1);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace postfx::gl
