#include "gl/target.h"

#include <algorithm>

namespace postfx::gl {
namespace {

/// What every driver has, so that edges look alike on all.
constexpr GLint kSamples = 4;

void enable(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

}  // namespace

GLuint Target::Attachment::as(Size size, GLenum format, GLint samples) {
  if (std::exchange(shape, {size, format, samples}) != shape) {
    glNamedRenderbufferStorageMultisample(buffer, samples, format, size.width, size.height);
  }
  return buffer;
}

void Target::begin(const Texture& texture, const DrawOp& pass, bool opaque) {
  const bool has_depth = std::ranges::any_of(pass.draws, &Draw::depth_test);
  const GLint samples = pass.antialias ? kSamples : 0;
  const GLuint framebuffer = pass.antialias ? sampled_ : plain_;
  glNamedFramebufferTexture(plain_, GL_COLOR_ATTACHMENT0, texture.name(), 0);
  if (pass.antialias) {
    glNamedFramebufferRenderbuffer(sampled_, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                   samples_.as(pass.size, internal_format(pass.format), samples));
    to_resolve_ = pass.size;
  }
  if (has_depth)
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                   depth_.as(pass.size, GL_DEPTH_COMPONENT24, samples));
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, pass.size.width, pass.size.height);
  enable(GL_FRAMEBUFFER_SRGB, pass.format.sample == TexelFormat::Sample::kSrgb8);

  if (has_depth) glClear(GL_DEPTH_BUFFER_BIT);
  std::array<float, 4> colour = pass.clear;
  if (opaque) colour[3] = 1;
  if (!pass.start_from && pass.format.is_integer()) texture.clear();
  if (!pass.start_from && !pass.format.is_integer()) glClearBufferfv(GL_COLOR, 0, colour.data());
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, opaque ? GL_FALSE : GL_TRUE);
}

void Target::set_state(const Draw& draw) {
  enable(GL_DEPTH_TEST, draw.depth_test);
  enable(GL_BLEND, draw.blend != Draw::Blend::kReplace);
  const GLenum kept = draw.blend == Draw::Blend::kAdd ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
  // Light adds up, but coverage cannot pass 1.
  glBlendFuncSeparate(draw.blend == Draw::Blend::kStraightOver ? GL_SRC_ALPHA : GL_ONE, kept,
                      GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  enable(GL_CULL_FACE, draw.cull != Draw::Cull::kNone);
  glCullFace(draw.cull == Draw::Cull::kFront ? GL_FRONT : GL_BACK);
}

void Target::end() {
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  if (const std::optional<Size> size = std::exchange(to_resolve_, std::nullopt)) {
    glBlitNamedFramebuffer(sampled_, plain_, 0, 0, size->width, size->height, 0, 0, size->width,
                           size->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  // An attachment would keep a deleted texture's memory.
  for (const GLuint framebuffer : {GLuint{plain_}, GLuint{sampled_}}) {
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
  }
}

}  // namespace postfx::gl
