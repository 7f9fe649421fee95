#pragma once

#include "graph/texels.h"
#include "image/image.h"

namespace postfx::gl {

struct TextureSpec {
  Size size;
  TexelFormat format;
  bool mipmaps = false;
  TextureShape shape = TextureShape::k2D;
  int layers = 1;

  bool operator==(const TextureSpec&) const = default;
};

/// Where a picture's rows lie: at an address, or that far into a buffer.
struct Pixels {
  Description description;
  std::uintptr_t start = 0;
  unsigned buffer = 0;

  static Pixels of(const Image& image) {
    return {image.description(), reinterpret_cast<std::uintptr_t>(image.row(0))};
  }
};

/// GL's name for the format.
unsigned internal_format(TexelFormat format);

class Texture {
 public:
  /// The texels start undefined.
  explicit Texture(const TextureSpec& spec);
  Texture(const Table& table, bool mipmaps);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  [[nodiscard]] const TextureSpec& spec() const { return spec_; }
  [[nodiscard]] unsigned name() const { return name_; }

  /// Copies a region of a picture to the texture's corner. The first row is the region's top.
  void upload(const Pixels& pixels, const Rect& region) const;
  /// The reverse. Into an address, it waits for whatever writes the texture.
  void download(const Pixels& pixels, const Rect& region) const;

  void clear() const;
  /// From a texture of the same size and format.
  void copy_from(const Texture& other) const;
  /// Does nothing if it has none.
  void update_mipmaps() const;

  void bind_for_reading(unsigned unit) const;
  /// With `as_words`, a shader sees each four-byte texel as one unsigned integer.
  void bind_as_image(unsigned unit, bool as_words = false) const;

 private:
  unsigned name_ = 0;
  TextureSpec spec_;
};

/// Throws if a GL call has failed since the last check.
void check_errors();

}  // namespace postfx::gl
