#include <algorithm>
#include <array>
#include <cmath>

#include "image/png/chunks.h"
#include "image/png/compress.h"
#include "image/png/metadata.h"
#include "image/png/png.h"

namespace postfx {
namespace {

using png::Field;
using png::fields;
using png::write_chunk;

Field word(auto value) { return {4, static_cast<std::uint32_t>(value)}; }

void write_header(Buffer& file, const Description& image) {
  constexpr std::array<std::uint32_t, 5> kTypeOfChannels = {0, 0, 4, 2, 6};
  write_chunk(file, "IHDR",
              {fields({word(image.size.width),
                       word(image.size.height),
                       {1, image.depth == Depth::kUint16 ? 16U : 8U},
                       {1, kTypeOfChannels.at(static_cast<std::size_t>(image.channels()))},
                       {3, 0}})});
}

constexpr double kLargest = 0xFFFF;

/// One that makes the delay exact if a usual frame rate does, such as 1/30 or 1001/30000.
std::uint32_t denominator_for(double seconds) {
  for (const std::uint32_t per_second : {1000U, 600U, 24'000U, 60'000U}) {
    const double ticks = seconds * per_second;
    if (ticks <= kLargest && std::abs(ticks - std::round(ticks)) < 1e-6) return per_second;
  }
  return static_cast<std::uint32_t>(std::clamp(kLargest / seconds, 1.0, kLargest));
}

/// Every frame is whole and replaces the last.
void write_frame_control(Buffer& file, const Frame& frame, std::uint32_t sequence) {
  const std::uint32_t per_second = denominator_for(frame.seconds);
  const auto ticks = std::lround(std::min(frame.seconds * per_second, kLargest));
  write_chunk(file, "fcTL",
              {fields({word(sequence),
                       word(frame.image.width()),
                       word(frame.image.height()),
                       word(0),
                       word(0),
                       {2, static_cast<std::uint32_t>(ticks)},
                       {2, per_second},
                       {2, 0}})});
}

}  // namespace

Buffer encode_png(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const bool animated = picture.frames.size() > 1;
  Buffer file(bytes_of(png::kSignature));
  write_header(file, picture.image().description());
  png::write_metadata(file, picture.metadata);
  if (animated)
    write_chunk(file, "acTL", {fields({word(picture.frames.size()), word(picture.plays)})});

  std::uint32_t sequence = 0;
  for (const Frame& frame : picture.frames) {
    if (animated) write_frame_control(file, frame, sequence++);
    for (const Buffer& piece : png::compress_raster(frame.image, options.threads)) {
      if (&frame == &picture.frames.front()) {
        write_chunk(file, "IDAT", {piece.bytes()});
      } else {
        write_chunk(file, "fdAT", {fields({word(sequence++)}), piece.bytes()});
      }
    }
  }
  write_chunk(file, "IEND", {});
  return file;
}

}  // namespace postfx
