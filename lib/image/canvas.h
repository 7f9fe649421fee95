#pragma once

#include "image/image.h"

namespace postfx {

/// What happens to a patch's area once its frame has been shown.
enum class Disposal { kKeep, kClear, kRestore };

/// Builds the whole frames of an animation that is stored as patches, as GIF and APNG are.
class Canvas {
 public:
  /// Starts transparent.
  explicit Canvas(const Description& description);

  /// Lays `patch` down, over what is there or in its place, and copies the result into `frame`.
  /// What lies outside the canvas is cut off.
  void draw(const Image& patch, Point at, bool blend, Disposal disposal, Image& frame);

 private:
  Image image_;
};

}  // namespace postfx
