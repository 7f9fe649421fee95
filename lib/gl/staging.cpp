#include "gl/staging.h"

#include <limits>

#include "gl/texture.h"

namespace postfx::gl {

Staging::Staging(std::size_t size) : size_(size) {
  constexpr GLbitfield kAccess =
      GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const auto bytes = static_cast<GLsizeiptr>(size);
  glNamedBufferStorage(buffer_, bytes, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
  data_ = static_cast<std::uint8_t*>(glMapNamedBufferRange(buffer_, 0, bytes, kAccess));
  check_errors();
}

Staging::~Staging() { glDeleteSync(submitted_); }

void Staging::submit() {
  glDeleteSync(submitted_);
  submitted_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
}

void Staging::wait() {
  while (glClientWaitSync(submitted_, 0, std::numeric_limits<std::int32_t>::max()) ==
         GL_TIMEOUT_EXPIRED) {
  }
  check_errors();
}

}  // namespace postfx::gl
