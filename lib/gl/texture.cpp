#include "gl/texture.h"

#include <fmt/format.h>
#include <glad/gl.h>

#include <bit>
#include <limits>

#include "base/error.h"

namespace postfx::gl {
namespace {

struct SampleFormats {
  GLenum type;
  std::array<GLenum, 4> by_channels;
};

/// In the order of TexelFormat::Sample.
constexpr std::array<SampleFormats, 12> kFormats = {{
    {GL_UNSIGNED_BYTE, {GL_R8, GL_RG8, GL_RGB8, GL_RGBA8}},
    {GL_UNSIGNED_SHORT, {GL_R16, GL_RG16, GL_RGB16, GL_RGBA16}},
    {GL_HALF_FLOAT, {GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F}},
    {GL_FLOAT, {GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F}},
    {GL_UNSIGNED_BYTE, {0, 0, 0, GL_SRGB8_ALPHA8}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, {0, 0, 0, GL_RGB10_A2}},
    {GL_UNSIGNED_BYTE, {GL_R8UI, GL_RG8UI, GL_RGB8UI, GL_RGBA8UI}},
    {GL_UNSIGNED_SHORT, {GL_R16UI, GL_RG16UI, GL_RGB16UI, GL_RGBA16UI}},
    {GL_UNSIGNED_INT, {GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI}},
    {GL_BYTE, {GL_R8I, GL_RG8I, GL_RGB8I, GL_RGBA8I}},
    {GL_SHORT, {GL_R16I, GL_RG16I, GL_RGB16I, GL_RGBA16I}},
    {GL_INT, {GL_R32I, GL_RG32I, GL_RGB32I, GL_RGBA32I}},
}};

GLenum sample_type_of(TexelFormat format) {
  return kFormats.at(static_cast<std::size_t>(format.sample)).type;
}

GLenum layout_of(TexelFormat format) {
  constexpr std::array<GLenum, 8> kLayouts = {GL_RED,         GL_RG,          GL_RGB,
                                              GL_RGBA,        GL_RED_INTEGER, GL_RG_INTEGER,
                                              GL_RGB_INTEGER, GL_RGBA_INTEGER};
  return kLayouts.at(static_cast<std::size_t>(format.channels - 1) + (format.is_integer() ? 4 : 0));
}

GLenum target_of(TextureShape shape) {
  constexpr std::array<GLenum, 5> kTargets = {GL_TEXTURE_2D, GL_TEXTURE_1D, GL_TEXTURE_3D,
                                              GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE};
  return kTargets.at(static_cast<std::size_t>(shape));
}

/// Calls `move(top, rows, type, address)` for bands that span less than GL's 32-bit sizes can.
template <class Move>
void transfer(GLenum binding, const Pixels& pixels, const Rect& region, Move move) {
  const std::size_t pixel_bytes = bytes_per_pixel(pixels.description.depth);
  const std::size_t row_bytes =
      static_cast<std::size_t>(pixels.description.size.width) * pixel_bytes;
  const int most_rows =
      static_cast<int>(std::max<std::size_t>(1, (std::size_t{1} << 30) / row_bytes));
  glBindBuffer(binding, pixels.buffer);
  for (int y = region.top; y < region.bottom; y += most_rows) {
    const std::uintptr_t at = pixels.start + static_cast<std::size_t>(y) * row_bytes +
                              static_cast<std::size_t>(region.left) * pixel_bytes;
    move(y - region.top, std::min(most_rows, region.bottom - y),
         sample_type_of(TexelFormat::of(pixels.description.depth)),
         reinterpret_cast<void*>(at));  // NOLINT(performance-no-int-to-ptr): as GL takes offsets
  }
  glBindBuffer(binding, 0);
}

}  // namespace

unsigned internal_format(TexelFormat format) {
  return kFormats.at(static_cast<std::size_t>(format.sample))
      .by_channels.at(static_cast<std::size_t>(format.channels - 1));
}

Texture::Texture(const TextureSpec& spec) : spec_(spec) {
  const auto [width, height] = spec.size;
  const int levels =
      spec.mipmaps
          ? static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height))))
          : 1;
  const GLenum format = internal_format(spec.format);
  glCreateTextures(target_of(spec.shape), 1, &name_);
  if (spec.shape == TextureShape::k1D) {
    glTextureStorage1D(name_, levels, format, width);
  } else if (spec.shape == TextureShape::k3D) {
    glTextureStorage3D(name_, levels, format, width, height, spec.layers);
  } else {
    glTextureStorage2D(name_, levels, format, width, height);
  }
  // Kernels only fetch, and llvmpipe compiles less for a sampler that can do no more.
  glTextureParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(name_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Texture::Texture(const Table& table, bool mipmaps)
    : Texture({table.size, table.format, mipmaps, table.shape, table.layers}) {
  if (table.bytes.size() !=
      static_cast<std::size_t>(table.size.area() * table.layers) * table.format.bytes()) {
    throw std::logic_error("a table's bytes do not match its size");
  }
  const auto [width, height] = table.size;
  const GLenum layout = layout_of(table.format);
  const GLenum type = sample_type_of(table.format);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (table.shape == TextureShape::k1D) {
    glTextureSubImage1D(name_, 0, 0, width, layout, type, table.bytes.data());
  } else if (table.shape == TextureShape::k3D || table.shape == TextureShape::kCube) {
    glTextureSubImage3D(name_, 0, 0, 0, 0, width, height, table.layers, layout, type,
                        table.bytes.data());
  } else {
    glTextureSubImage2D(name_, 0, 0, 0, width, height, layout, type, table.bytes.data());
  }
  update_mipmaps();
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::upload(const Pixels& pixels, const Rect& region) const {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, pixels.description.size.width);
  transfer(GL_PIXEL_UNPACK_BUFFER, pixels, region, [&](int top, int rows, GLenum type, void* at) {
    glTextureSubImage2D(name_, 0, 0, top, region.size().width, rows, GL_RGBA, type, at);
  });
}

void Texture::download(const Pixels& pixels, const Rect& region) const {
  glPixelStorei(GL_PACK_ROW_LENGTH, pixels.description.size.width);
  transfer(GL_PIXEL_PACK_BUFFER, pixels, region, [&](int top, int rows, GLenum type, void* at) {
    glGetTextureSubImage(name_, 0, 0, top, 0, region.size().width, rows, 1, GL_RGBA, type,
                         std::numeric_limits<GLsizei>::max(), at);
  });
}

void Texture::bind_for_reading(unsigned unit) const { glBindTextureUnit(unit, name_); }

void Texture::bind_as_image(unsigned unit, bool as_words) const {
  glBindImageTexture(unit, name_, 0, GL_FALSE, 0, GL_READ_WRITE,
                     as_words ? GL_R32UI : internal_format(spec_.format));
}

void Texture::clear() const {
  glClearTexImage(name_, 0, layout_of(spec_.format), sample_type_of(spec_.format), nullptr);
}

void Texture::copy_from(const Texture& other) const {
  glCopyImageSubData(other.name_, target_of(other.spec_.shape), 0, 0, 0, 0, name_,
                     target_of(spec_.shape), 0, 0, 0, 0, spec_.size.width, spec_.size.height, 1);
}

void Texture::update_mipmaps() const {
  if (spec_.mipmaps && !spec_.format.is_integer()) glGenerateTextureMipmap(name_);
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
