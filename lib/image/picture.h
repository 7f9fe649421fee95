#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/image.h"

namespace postfx {

/// Dots per inch.
struct Resolution {
  double x = 0;
  double y = 0;
};

/// A named note, such as a title, a copyright line or a comment.
struct TextEntry {
  std::string key;
  std::string value;  ///< UTF-8.
};

/// A chunk or marker that only its own format understands, kept byte for byte.
struct NativeBlock {
  std::string type;  ///< Such as "gAMA" or "APP12".
  std::string bytes;
  bool describes_colour = false;
};

/// What a file holds beside its pixels. Strings are raw bytes, and empty where absent.
struct Metadata {
  std::string icc;
  bool icc_is_derived = false;  ///< From native blocks, which say the same to their own format.
  std::string exif;             ///< From the TIFF header on.
  std::string xmp;
  std::string photoshop;  ///< Its image resources: IPTC captions, clipping paths.
  std::optional<Resolution> resolution;
  std::vector<TextEntry> text;
  std::vector<NativeBlock> native;
  std::string_view native_format;  ///< Whose blocks those are.
};

struct Frame {
  Image image;
  double seconds = 0;   ///< How long an animation shows it.
  int orientation = 0;  ///< As in EXIF, where the format has a tag of its own; else 0.
};

/// The content of one file: a still, the pages of a document, or an animation.
struct Picture {
  std::vector<Frame> frames;
  Metadata metadata;
  int plays = 0;         ///< How often an animation runs; 0 is for ever.
  bool lossless = true;  ///< Of a format that can be either.
  std::string left_out;  ///< What the file holds that this does not, such as "layers".

  /// Of a picture that was decoded small: each pixel stands for `factor` x `factor` of `full`.
  struct Shrink {
    double factor = 1;
    Size full;
  } shrink;

  Picture() = default;
  explicit Picture(Image still) { frames.push_back({std::move(still)}); }

  /// The same metadata and settings around other frames.
  [[nodiscard]] Picture with_frames(std::vector<Frame> others) const {
    Picture picture;
    picture.frames = std::move(others);
    picture.metadata = metadata;
    picture.plays = plays;
    picture.lossless = lossless;
    return picture;
  }

  [[nodiscard]] Picture copy() const {
    Picture twin = with_frames({});
    for (const Frame& frame : frames)
      twin.frames.push_back({frame.image.copy(), frame.seconds, frame.orientation});
    return twin;
  }

  [[nodiscard]] const Image& image() const { return frames.front().image; }
};

}  // namespace postfx
