#pragma once

#include <glad/gl.h>

#include <utility>

namespace postfx::gl {

/// Owns the name of a GL object of the kinds that are made and deleted in arrays.
template <auto& create, auto& destroy>
class Handle {
 public:
  Handle() { create(1, &name_); }
  ~Handle() { destroy(1, &name_); }
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&&) = delete;

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using BufferHandle = Handle<glCreateBuffers, glDeleteBuffers>;
using FramebufferHandle = Handle<glCreateFramebuffers, glDeleteFramebuffers>;
using RenderbufferHandle = Handle<glCreateRenderbuffers, glDeleteRenderbuffers>;
using SamplerHandle = Handle<glCreateSamplers, glDeleteSamplers>;
using VertexArrayHandle = Handle<glCreateVertexArrays, glDeleteVertexArrays>;

}  // namespace postfx::gl
