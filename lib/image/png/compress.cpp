#include "image/png/compress.h"

#include <algorithm>
#include <cstring>

#include "base/threads.h"
#include "image/channels.h"
#include "image/png/chunks.h"
#include "image/png/filters.h"
#include "image/png/zlib.h"

namespace postfx::png {
namespace {

std::size_t pixel_bytes(const Image& image) {
  return bytes_per_pixel(image.depth()) / 4 *
         static_cast<std::size_t>(image.description().channels());
}

std::size_t row_bytes(const Image& image) {
  return pixel_bytes(image) * static_cast<std::size_t>(image.width());
}

/// Appends rows `top` to `bottom` as the file has them before compression.
void append_rows(const Image& image, int top, int bottom, Filter filter, Buffer& out) {
  const std::size_t bytes = row_bytes(image);
  const auto pack = [&](int y, std::uint8_t* row) {
    pack_row(image, y, image.description().channels(), row);
    if (image.depth() == Depth::kUint16) swap_big_endian_16(row, bytes);
  };
  Buffer above(bytes);
  Buffer row(bytes);
  if (top > 0) {
    pack(top - 1, above.data());
  } else {
    std::memset(above.data(), 0, bytes);
  }
  std::uint8_t* line = out.extend(static_cast<std::size_t>(bottom - top) * (bytes + 1));
  for (int y = top; y < bottom; ++y, line += bytes + 1) {
    line[0] = static_cast<std::uint8_t>(filter);
    if (filter == Filter::kNone) {
      pack(y, line + 1);
    } else {
      pack(y, row.data());
      filter_paeth(row.data(), above.data(), line + 1, bytes, pixel_bytes(image));
      std::swap(row, above);
    }
  }
}

enum class Method {
  kQuick,       ///< A photograph: filtered, and with few matches to search for.
  kGreedy,      ///< The same, where it takes better codes to win.
  kFiltered,    ///< A picture with large clean areas, where a better search pays.
  kUnfiltered,  ///< A drawing or screenshot. It repeats itself exactly, which a filter hides.
};

constexpr int kGreedyLevel = 1;
constexpr int kFilteredLevel = 3;
constexpr int kUnfilteredLevel = 6;

/// The cheapest method that beats zlib's default on unfiltered rows, by trial on a few strips.
Method choose_method(const Image& image) {
  constexpr int kStrips = 4;
  constexpr int kRows = 8;
  Buffer plain;
  Buffer filtered;
  for (int strip = 0; strip < kStrips; ++strip) {
    const int top = image.height() * (2 * strip + 1) / (2 * kStrips);
    const int bottom = std::min(top + kRows, image.height());
    append_rows(image, top, bottom, Filter::kNone, plain);
    append_rows(image, top, bottom, Filter::kPaeth, filtered);
  }
  // The margins allow for the strips' being few, and too short to show every match.
  const std::size_t quick = deflate_quickly(filtered.bytes(), true).size();
  if (quick < deflate_quickly(plain.bytes(), true).size() * 2 / 3) return Method::kQuick;
  const std::size_t to_beat = deflate_thoroughly(plain.bytes(), kUnfilteredLevel).size();
  if (quick < to_beat * 92 / 100) return Method::kQuick;
  const std::size_t greedy = deflate_thoroughly(filtered.bytes(), kGreedyLevel).size();
  if (greedy < to_beat * 94 / 100) return Method::kGreedy;
  const std::size_t better = deflate_thoroughly(filtered.bytes(), kFilteredLevel).size();
  return better < to_beat * 96 / 100 ? Method::kFiltered : Method::kUnfiltered;
}

/// Bands are deflated apart from each other, so that they stay in cache and can run in parallel.
std::vector<Buffer> compress_in_bands(const Image& image, int threads) {
  constexpr std::size_t kBandBytes = std::size_t{768} << 10;
  const int rows = static_cast<int>(kBandBytes / row_bytes(image)) + 1;
  const auto count = static_cast<std::size_t>(ceil_div(image.height(), rows));
  std::vector<Buffer> pieces(count);
  std::vector<Adler> checksums(count);
  parallel_for(count, threads, [&](std::size_t band) {
    const int top = static_cast<int>(band) * rows;
    thread_local Buffer filtered;
    filtered.resize(0);
    append_rows(image, top, std::min(top + rows, image.height()), Filter::kPaeth, filtered);
    checksums[band] = Adler::of(filtered.bytes());
    if (band == 0) pieces[band].append("\x78\x01");  // zlib's header: 32 KiB window, fastest
    pieces[band].append(deflate_quickly(filtered.bytes(), band + 1 == count).bytes());
  });
  Adler whole;
  for (const Adler& checksum : checksums) whole = whole.followed_by(checksum);
  pieces.back().append(fields({{4, whole.value}}));
  return pieces;
}

std::vector<Buffer> compress_whole(const Image& image, Filter filter, int level) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 20;
  Buffer rows;
  append_rows(image, 0, image.height(), filter, rows);
  const Buffer stream = deflate_thoroughly(rows.bytes(), level);
  std::vector<Buffer> pieces;
  for (std::size_t at = 0; at < stream.size(); at += kPieceBytes) {
    pieces.emplace_back(stream.bytes().subspan(at, std::min(kPieceBytes, stream.size() - at)));
  }
  return pieces;
}

}  // namespace

std::vector<Buffer> compress_raster(const Image& image, int threads) {
  const Method method = choose_method(image);
  if (method == Method::kQuick) return compress_in_bands(image, threads);
  if (method == Method::kUnfiltered) return compress_whole(image, Filter::kNone, kUnfilteredLevel);
  return compress_whole(image, Filter::kPaeth,
                        method == Method::kGreedy ? kGreedyLevel : kFilteredLevel);
}

}  // namespace postfx::png
