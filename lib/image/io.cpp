#include "image/io.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "image/colour.h"
#include "image/metadata/carry.h"
#include "image/metadata/exif.h"
#include "image/orientation.h"
#include "image/profile.h"

namespace postfx {
namespace {

Depth nearest_depth(Depth depth, const Format& format) {
  using enum Depth;
  // Floating-point pictures go to 16 bits before 8; half floats hold 8-bit levels but not 16-bit.
  constexpr std::array<std::array<Depth, 4>, 4> kPreferences = {{{kUint8, kUint16, kHalf, kFloat},
                                                                 {kUint16, kFloat, kHalf, kUint8},
                                                                 {kHalf, kFloat, kUint16, kUint8},
                                                                 {kFloat, kHalf, kUint16, kUint8}}};
  return *std::ranges::find_if(kPreferences.at(static_cast<std::size_t>(depth)),
                               [&](Depth option) { return format.holds(option); });
}

/// A file has one set of channels for all its frames.
void unify_channels(Picture& picture, const Format& format) {
  bool grey = format.can(kHoldsGrey);
  bool alpha = false;
  for (const Frame& frame : picture.frames) {
    grey = grey && frame.image.description().grey;
    alpha = alpha || frame.image.description().alpha;
  }
  for (Frame& frame : picture.frames) {
    frame.image.set_grey(grey);
    frame.image.set_alpha(alpha);
  }
}

void fit_profile(Picture& picture, const Format& format) {
  Metadata& metadata = picture.metadata;
  if (metadata.icc_is_derived && metadata.native_format == format.name) metadata.icc.clear();
  if (format.can(kHoldsOnlyPrimaries) && !linear_primaries(metadata.icc)) convert_to_srgb(picture);
  if (metadata.icc.empty() || is_grey_profile(metadata.icc)) return;
  if (metadata.icc_is_derived && picture.image().description().grey) {
    metadata.icc = grey_profile_like(metadata.icc);
    return;
  }
  // An RGB profile cannot go with one channel, but equal channels can go with it.
  for (Frame& frame : picture.frames) frame.image.set_grey(false);
}

}  // namespace

const Format& format_of(Bytes file, const Path& path) {
  if (file.empty()) throw Error("it is empty");
  if (const Format* format = recognise_format(file, path)) return *format;
  if (text_of(file).starts_with("version https://git-lfs")) {
    throw Error("it is a Git LFS pointer, not the picture; run 'git lfs pull'");
  }
  throw Error("it is not a picture in a format that postfx reads");
}

Picture decode_picture(Bytes file, const Format& format, ImageAllocator& allocator) {
  Picture picture = codec_for(format).decode(file, format, allocator);
  Metadata& metadata = picture.metadata;
  metadata.native_format = format.name;
  if (!metadata.resolution) metadata.resolution = exif_resolution(metadata.exif);
  for (Frame& frame : picture.frames) {
    const int turn = frame.orientation != 0 ? frame.orientation : exif_orientation(metadata.exif);
    frame.image = upright(std::move(frame.image), turn);
    frame.orientation = 1;
    if (turn >= 5 && metadata.resolution && &frame == &picture.frames.front()) {
      std::swap(metadata.resolution->x, metadata.resolution->y);
    }
  }
  return picture;
}

Picture read_picture(const Path& path, const Limits& limits) {
  try {
    const Buffer file = read_file(path);
    ImageAllocator allocator(limits);
    return decode_picture(file.bytes(), format_of(file.bytes(), path), allocator);
  } catch (const Error& error) {
    throw Error(Location{path.string()}, error.what());
  }
}

Description stored_form(const Description& pixels, const Format& format,
                        std::optional<Depth> depth) {
  Description stored = pixels;
  stored.depth = depth.value_or(nearest_depth(pixels.depth, format));
  format.require(stored.depth);
  stored.alpha = format.can(kHoldsAlpha);
  stored.encoding.linear = is_floating(stored.depth);
  stored.encoding.premultiplied = format.can(kAlwaysPremultiplied) ||
                                  (format.can(kMayBePremultiplied) &&
                                   pixels.encoding == Encoding{stored.encoding.linear, true});
  return stored;
}

bool holds_frames(const Format& format, const Picture& picture) {
  if (picture.frames.size() == 1) return true;
  if (format.name == "tiff") return true;
  const Image& first = picture.image();
  return format.can(kHoldsFrames) && std::ranges::all_of(picture.frames, [&](const Frame& frame) {
           return frame.image.size() == first.size() && frame.image.depth() == first.depth();
         });
}

void strip_metadata(Metadata& metadata) {
  Metadata colour;
  colour.icc = std::move(metadata.icc);
  colour.icc_is_derived = metadata.icc_is_derived;
  colour.native_format = metadata.native_format;
  colour.native = std::move(metadata.native);
  std::erase_if(colour.native, [](const NativeBlock& block) { return !block.describes_colour; });
  metadata = std::move(colour);
}

void convert_to_srgb(Picture& picture) {
  if (picture.metadata.icc.empty()) return;
  for (Frame& frame : picture.frames) convert_to_srgb(frame.image, picture.metadata.icc);
  picture.metadata.icc.clear();
  std::erase_if(picture.metadata.native,
                [](const NativeBlock& block) { return block.describes_colour; });
}

Buffer encode_picture(Picture picture, const Format& format, const EncodeOptions& options) {
  unify_channels(picture, format);
  fit_profile(picture, format);
  carry_metadata(picture.metadata, format);
  refresh_metadata(picture.metadata, picture.image().size());
  return codec_for(format).encode(picture, format, options);
}

}  // namespace postfx
