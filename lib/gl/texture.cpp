#include "gl/texture.h"

#include <fmt/format.h>
#include <glad/gl.h>

#include <limits>

#include "base/error.h"

namespace postfx::gl {
namespace {

GLenum storage_of(Depth depth) {
  return is_floating(depth) ? GL_RGBA32F : depth == Depth::kUint16 ? GL_RGBA16 : GL_RGBA8;
}

GLenum sample_type_of(Depth depth) {
  return is_floating(depth)        ? GL_FLOAT
         : depth == Depth::kUint16 ? GL_UNSIGNED_SHORT
                                   : GL_UNSIGNED_BYTE;
}

std::size_t column_offset(const Image& image, int x) {
  return static_cast<std::size_t>(x) * bytes_per_pixel(image.depth());
}

/// Rows that span less than GL's signed 32-bit sizes can.
int rows_at_once(const Image& image) {
  return static_cast<int>(std::max<std::size_t>(1, (std::size_t{1} << 30) / image.row_bytes()));
}

}  // namespace

Texture::Texture(Size size, Depth depth) : size_(size), depth_(depth) {
  glCreateTextures(GL_TEXTURE_2D, 1, &name_);
  glTextureStorage2D(name_, 1, storage_of(depth), size.width, size.height);
  // Kernels only fetch, and llvmpipe compiles less for a sampler that can do no more.
  glTextureParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(name_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::upload(const Image& image, const Rect& region) const {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, image.width());
  for (int y = region.top; y < region.bottom; y += rows_at_once(image)) {
    glTextureSubImage2D(name_, 0, 0, y - region.top, region.size().width,
                        std::min(rows_at_once(image), region.bottom - y), GL_RGBA,
                        sample_type_of(depth_), image.row(y) + column_offset(image, region.left));
  }
}

void Texture::download(Image& image, const Rect& region) const {
  glPixelStorei(GL_PACK_ROW_LENGTH, image.width());
  for (int y = region.top; y < region.bottom; y += rows_at_once(image)) {
    glGetTextureSubImage(name_, 0, 0, y - region.top, 0, region.size().width,
                         std::min(rows_at_once(image), region.bottom - y), 1, GL_RGBA,
                         sample_type_of(depth_), std::numeric_limits<GLsizei>::max(),
                         image.row(y) + column_offset(image, region.left));
  }
}

void Texture::bind_for_reading(unsigned unit) const { glBindTextureUnit(unit, name_); }

void Texture::bind_for_writing() const {
  glBindImageTexture(0, name_, 0, GL_FALSE, 0, GL_WRITE_ONLY, storage_of(depth_));
}

void check_errors() {
  const GLenum first = glGetError();
  if (first == GL_NO_ERROR) return;
  // GL keeps a flag for each kind of error, and none must count against the next picture.
  for (int kinds = 8; kinds > 0 && glGetError() != GL_NO_ERROR;) --kinds;
  throw Error(first == GL_OUT_OF_MEMORY ? "the device ran out of memory"
                                        : fmt::format("OpenGL reported error {:#x}", first));
}

}  // namespace postfx::gl
