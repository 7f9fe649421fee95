#include "image/ico/ico.h"

#include <algorithm>

#include "image/bmp/bmp.h"
#include "image/fields.h"
#include "image/png/png.h"

namespace postfx {
namespace {

constexpr std::size_t kHeaderBytes = 6;
constexpr std::size_t kEntryBytes = 16;
constexpr int kLongestSide = 256;

}  // namespace

Picture decode_ico(Bytes file, const Format& format, ImageAllocator& allocator) {
  const std::size_t count = little_endian_at(file, 4, 2);
  if (little_endian_at(file, 0, 4) != 0x10000 || count == 0) throw Error("it is not an icon file");
  std::vector<Bytes> entries;
  entries.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    entries.push_back(part_of(file, kHeaderBytes + i * kEntryBytes, kEntryBytes));
  const Bytes best = std::ranges::max(entries, {}, [](Bytes entry) {
    return std::pair{entry[0] == 0 ? kLongestSide : entry[0],
                     little_endian_at(entry, 6, 2)};  // width, bits
  });
  const Bytes icon = part_of(file, little_endian_at(best, 12, 4), little_endian_at(best, 8, 4));
  Picture picture = text_of(icon).starts_with("\x89PNG")
                        ? decode_png(icon, format, allocator)
                        : Picture(decode_icon_bitmap(icon, allocator));
  if (count > 1) picture.left_out = "smaller icons";
  return picture;
}

Buffer encode_ico(const Picture& picture, const Format& format, const EncodeOptions& options) {
  Picture icon(picture.image().copy());
  icon.frames.front().image.set_alpha(true);  // Windows wants RGBA
  const auto [width, height] = picture.image().size();
  if (std::max(width, height) > kLongestSide)
    throw Error("an icon holds at most 256 pixels a side");
  const Buffer png = encode_png(icon, format, options);

  Buffer file;
  const auto put = [&](std::size_t bytes, auto value) { append_little_endian(file, bytes, value); };
  put(4, 0x10000);  // an icon, not a cursor
  put(2, 1);
  put(1, width);  // 256 becomes 0, as the format has it
  put(1, height);
  put(4, 0x10000);  // no palette, one plane
  put(2, 32);
  put(4, png.size());
  put(4, kHeaderBytes + kEntryBytes);
  file.append(png.bytes());
  return file;
}

}  // namespace postfx
