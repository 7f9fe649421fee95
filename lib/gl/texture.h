#pragma once

#include "image/image.h"

namespace postfx::gl {

/// An RGBA texture. Its first row is a picture's top row.
class Texture {
 public:
  Texture(Size size, Depth depth);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Depth depth() const { return depth_; }

  /// Copies a region of the image to the texture's corner.
  void upload(const Image& image, const Rect& region) const;
  /// The reverse. Waits for the kernels that write the texture.
  void download(Image& image, const Rect& region) const;

  void bind_for_reading(unsigned unit) const;
  void bind_for_writing() const;

 private:
  unsigned name_ = 0;
  Size size_;
  Depth depth_;
};

/// Throws if a GL call has failed since the last check.
void check_errors();

}  // namespace postfx::gl
