#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "image/canvas.h"
#include "image/channels.h"
#include "image/fields.h"
#include "image/png/metadata.h"
#include "image/png/png.h"
#include "image/png/raster.h"

namespace postfx {
namespace {

using png::Chunk;

/// One frame of an APNG: its fcTL chunk, and the data that follows it.
struct Patch {
  const Chunk* control;
  std::vector<Bytes> data;
};

std::vector<Patch> find_patches(std::span<const Chunk> chunks) {
  std::vector<Patch> patches;
  for (const Chunk& chunk : chunks) {
    if (chunk.type == "fcTL") patches.push_back({&chunk, {}});
    if (patches.empty()) continue;  // a still for viewers that cannot animate
    if (chunk.type == "IDAT") patches.back().data.push_back(chunk.data);
    if (chunk.type == "fdAT" && chunk.data.size() > 4) {
      patches.back().data.push_back(chunk.data.subspan(4));
    }
  }
  return patches;
}

void decode_animation(const png::Layout& layout, const std::vector<Patch>& patches,
                      ImageAllocator& allocator, Picture& picture) {
  Description whole = layout.description();
  allocator.check(whole.size.width, whole.size.height);
  Canvas canvas(whole);
  for (const Patch& patch : patches) {
    const Chunk& control = *patch.control;
    const std::int64_t width = control.number(4, 4);
    const std::int64_t height = control.number(8, 4);
    const std::int64_t left = control.number(12, 4);
    const std::int64_t top = control.number(16, 4);
    if (width == 0 || height == 0 || left + width > whole.size.width ||
        top + height > whole.size.height || control.number(24, 1) > 2) {
      throw Error(fmt::format("the header of frame {} is damaged", picture.frames.size()));
    }
    Description part = whole;
    part.size = {static_cast<int>(width), static_cast<int>(height)};
    Image pixels(part);
    png::decode_raster(layout, patch.data, pixels);

    const std::uint32_t per_second = control.number(22, 2);
    Frame frame{allocator.allocate(whole),
                control.number(20, 2) / (per_second == 0 ? 100.0 : per_second)};
    canvas.draw(pixels, {static_cast<int>(left), static_cast<int>(top)}, control.number(25, 1) == 1,
                static_cast<Disposal>(control.number(24, 1)), frame.image);
    frame.image.set_alpha(whole.alpha || !is_opaque(frame.image));
    picture.frames.push_back(std::move(frame));
  }
}

std::string unread_parts(Bytes file, std::span<const Chunk> chunks) {
  constexpr std::size_t kChecksumAndEnd = 16;
  const Bytes last = chunks.back().data;
  const auto end = static_cast<std::size_t>(last.data() - file.data()) + last.size();
  if (!is_padding(file.subspan(end + kChecksumAndEnd))) return "data after the picture";
  return std::ranges::count(chunks, "mkTS", &Chunk::type) > 0 ? "Fireworks' layers" : "";
}

}  // namespace

Picture decode_png(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  const std::vector<Chunk> chunks = png::read_chunks(file);
  const png::Layout layout = png::Layout::read(chunks);
  Picture picture;
  picture.metadata = png::read_metadata(chunks);
  picture.left_out = unread_parts(file, chunks);

  const auto animation = std::ranges::find(chunks, "acTL", &Chunk::type);
  if (animation != chunks.end()) {
    const std::vector<Patch> patches = find_patches(chunks);
    if (patches.empty() || patches.size() != animation->number(0, 4)) {
      throw Error(fmt::format("it promises {} frames and holds {}", animation->number(0, 4),
                              patches.size()));
    }
    picture.plays = static_cast<int>(animation->number(4, 4) & 0x7FFFFFFF);
    decode_animation(layout, patches, allocator, picture);
    return picture;
  }

  std::vector<Bytes> data;
  for (const Chunk& chunk : chunks) {
    if (chunk.type == "IDAT") data.push_back(chunk.data);
  }
  picture.frames.push_back({allocator.allocate(layout.description())});
  png::decode_raster(layout, data, picture.frames.front().image);
  return picture;
}

}  // namespace postfx
