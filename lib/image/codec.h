#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "image/format.h"
#include "image/picture.h"

namespace postfx {

/// The most that one file may hold. A decoder refuses more before it takes the memory.
struct Limits {
  std::int64_t pixels = 1'000'000'000;  ///< Over all frames.
  int frames = 10'000;
};

/// Where a decoder gets its images, so that limits apply in one place.
class ImageAllocator {
 public:
  /// Hears how many bytes are about to be taken, and may wait until they can be spared.
  using Admission = std::function<void(std::size_t)>;

  explicit ImageAllocator(const Limits& limits = {}, Admission admit = {})
      : limits_(limits), admit_(std::move(admit)) {}

  /// Throws unless a frame of this size is within the limits. For use before a library allocates.
  void check(std::int64_t width, std::int64_t height) const;
  /// Checks a frame, and counts it against the limits.
  void count(Size size);
  Image allocate(const Description& description);

  /// By how much a picture of this upright size is about to be shrunk. A decoder may do some of it.
  std::function<double(Size)> coming_shrink;
  int threads = 1;  ///< How many the decoder may use. The pixels do not depend on it.

 private:
  Limits limits_;
  Admission admit_;
  std::int64_t pixels_ = 0;
  int frames_ = 0;
};

struct EncodeOptions {
  std::optional<int> quality;  ///< 1 to 100. Asking for one asks for lossy coding.
  std::string extension;       ///< For formats that have variants, such as "ppm" and "pgm".
  int threads = 1;             ///< How many one picture may use. The bytes do not depend on it.

  [[nodiscard]] int lossy_quality() const { return quality.value_or(90); }
  /// For a format that can be either.
  [[nodiscard]] bool lossless(const Picture& picture) const { return picture.lossless && !quality; }
};

/// Turns bytes into a picture as it is stored, and back. A codec converts nothing: what it gets to
/// encode has a depth and channels that its format holds.
struct Codec {
  Picture (*decode)(Bytes file, const Format& format, ImageAllocator& allocator);
  Buffer (*encode)(const Picture& picture, const Format& format, const EncodeOptions& options);
  /// The library that does the work, with its version.
  std::string (*library)() = nullptr;
};

/// JPEG, PNG, BMP, ICO, PSD and the PNM family are built in. Every other codec is a module, which
/// exports its Codec as `postfx_codec` and is loaded on first need: OpenImageIO alone brings some
/// 260 libraries, which take longer to load than a small job takes to run.
const Codec& codec_for(const Format& format);

}  // namespace postfx
