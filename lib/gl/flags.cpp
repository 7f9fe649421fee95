#include "gl/flags.h"

#include <glad/gl.h>

namespace postfx::gl {
namespace {

constexpr GLuint kNone = 0;

}  // namespace

Flags::Flags() {
  glNamedBufferStorage(name_, sizeof kNone, &kNone, GL_DYNAMIC_STORAGE_BIT);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, name_);
}

unsigned Flags::take() const {
  GLuint bits = 0;
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(name_, 0, sizeof bits, &bits);
  if (bits != kNone) glNamedBufferSubData(name_, 0, sizeof kNone, &kNone);
  return bits;
}

void Flags::move_to(unsigned buffer) const {
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glCopyNamedBufferSubData(name_, buffer, 0, 0, sizeof kNone);
  glClearNamedBufferData(name_, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

}  // namespace postfx::gl
