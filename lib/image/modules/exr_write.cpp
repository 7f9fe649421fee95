// The library writes the header, and we the ZIP chunks: its zlib takes many times as long as ISA-L.

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "base/simd.h"
#include "base/threads.h"
#include "image/fields.h"
#include "image/modules/exr.h"
#include "image/modules/half.h"
#include "image/png/zlib.h"

namespace postfx::exr {
namespace {

using Pixel = std::array<float, 4>;

/// Keeps the windows that were read, with the data window grown to hold what the passes drew
/// outside it. Returns the part of the image to store.
Rect set_windows(Imf::Header& header, const Image& image) {
  const Rect whole = Rect::of(image.size());
  const Imath::V2i last(image.width() - 1, image.height() - 1);
  if (header.displayWindow().size() != last)
    header.dataWindow() = header.displayWindow() = {{0, 0}, last};
  const Imath::V2i origin = header.displayWindow().min;
  const Imath::Box2i data = header.dataWindow();
  Rect area = Rect{data.min.x - origin.x, data.min.y - origin.y, data.max.x - origin.x + 1,
                   data.max.y - origin.y + 1}
                  .clamped(whole);
  const Pixel blank{0, 0, 0, image.description().alpha ? 0.0F : 1.0F};
  for (int y = 0; y < image.height() && area != whole; ++y) {
    const auto* row = image.row<Pixel>(y);
    int left = 0;
    int right = image.width();
    while (left < right && row[left] == blank) ++left;
    while (left < right && row[right - 1] == blank) --right;
    area = area.joined({left, y, right, y + 1});
  }
  header.dataWindow() = {origin + Imath::V2i(area.left, area.top),
                         origin + Imath::V2i(area.right - 1, area.bottom - 1)};
  return area;
}

std::string header_bytes(const Imf::Header& header) {
  constexpr std::size_t kLongestShortName = 31;
  std::size_t longest = 0;
  for (auto entry = header.begin(); entry != header.end(); ++entry)
    longest =
        std::max({longest, std::strlen(entry.name()), std::strlen(entry.attribute().typeName())});
  for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry)
    longest = std::max(longest, std::strlen(entry.name()));
  header.sanityCheck();
  Buffer start;
  append_little_endian(start, 4, Imf::MAGIC);
  append_little_endian(start, 4,
                       Imf::EXR_VERSION | (longest > kLongestShortName ? Imf::LONG_NAMES_FLAG : 0));
  Imf::StdOSStream attributes;
  header.writeTo(attributes);
  return std::string(text_of(start.bytes())) + attributes.str();
}

/// The image's channel for each of the file's, which go in order of name.
using ChannelOrder = std::map<std::string, std::size_t>;

/// Each row holds its channels one after another.
POSTFX_VECTORISED void gather_rows(const Image& image, Rect area, const ChannelOrder& channels,
                                   Buffer& out) {
  const auto width = static_cast<std::size_t>(area.size().width);
  for (int y = area.top; y < area.bottom; ++y) {
    const Pixel* row = image.row<Pixel>(y) + area.left;
    for (const auto& channel : channels) {
      const std::size_t c = channel.second;
      if (image.depth() == Depth::kHalf) {
        auto* samples = reinterpret_cast<Imath::half*>(out.extend(2 * width));
        for (std::size_t x = 0; x < width; ++x) samples[x] = to_half(row[x][c]);
      } else {
        auto* samples = reinterpret_cast<float*>(out.extend(4 * width));
        for (std::size_t x = 0; x < width; ++x) samples[x] = row[x][c];
      }
    }
  }
}

/// The even bytes and then the odd, each as its difference from the one before plus 128.
POSTFX_VECTORISED void predict(const std::uint8_t* __restrict in, std::uint8_t* __restrict out,
                               std::size_t size) {
  const std::size_t half = size / 2;
  out[0] = in[0];
  out[half] = static_cast<std::uint8_t>(in[1] - in[size - 2] + 128);
  for (std::size_t i = 1; i < half; ++i) {
    out[i] = static_cast<std::uint8_t>(in[2 * i] - in[2 * i - 2] + 128);
    out[half + i] = static_cast<std::uint8_t>(in[2 * i + 1] - in[2 * i - 1] + 128);
  }
}

Buffer compress_rows(const Image& image, Rect area, const ChannelOrder& channels) {
  thread_local Buffer rows;
  thread_local Buffer predicted;
  rows.resize(0);
  gather_rows(image, area, channels, rows);
  predicted.resize(rows.size());
  predict(rows.data(), predicted.data(), rows.size());
  Buffer chunk = png::zlib_quickly(predicted.bytes());
  // A chunk that does not shrink is stored as it is.
  return chunk.size() < rows.size() ? std::move(chunk) : Buffer(rows.bytes());
}

Buffer write(const Picture& picture, int threads) {
  const Image& image = picture.image();
  Imf::Header header = header_from(picture.metadata);
  const Rect area = set_windows(header, image);
  // Compositors ask for files that they can read a row at a time.
  const int rows = header.compression() <= Imf::ZIPS_COMPRESSION ? 1 : 16;
  header.compression() = rows == 1 ? Imf::ZIPS_COMPRESSION : Imf::ZIP_COMPRESSION;
  const ChannelNames names = names_for(image.description(), picture.metadata);
  ChannelOrder channels;
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (names[c].empty()) continue;
    channels[names[c]] = c;
    header.channels().insert(names[c], {image.depth() == Depth::kHalf ? Imf::HALF : Imf::FLOAT});
  }
  std::vector<Buffer> chunks(static_cast<std::size_t>(ceil_div(area.size().height, rows)));
  parallel_for(chunks.size(), threads, [&](std::size_t index) {
    const int top = area.top + static_cast<int>(index) * rows;
    chunks[index] = compress_rows(
        image, {area.left, top, area.right, std::min(top + rows, area.bottom)}, channels);
  });

  Buffer file(bytes_of(header_bytes(header)));
  std::uint64_t offset = file.size() + 8 * chunks.size();
  for (const Buffer& chunk : chunks) {
    append_little_endian(file, 4, offset);
    append_little_endian(file, 4, offset >> 32);
    offset += 8 + chunk.size();
  }
  const std::size_t start = file.size();
  file.resize(offset);  // takes all the memory at once
  file.resize(start);
  int y = header.dataWindow().min.y;
  for (Buffer& chunk : chunks) {
    append_little_endian(file, 4, std::exchange(y, y + rows));
    append_little_endian(file, 4, chunk.size());
    file.append(std::exchange(chunk, {}).bytes());
  }
  return file;
}

}  // namespace

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  try {
    return write(picture, options.threads);
  } catch (const Iex::BaseExc& error) {
    throw Error(error.what());
  }
}

}  // namespace postfx::exr
