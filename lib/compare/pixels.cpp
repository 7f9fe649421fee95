#include "compare/pixels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/threads.h"

namespace postfx {
namespace {

class RowComparer {
 public:
  RowComparer(const Image& expected, const Image& actual, double tolerance, Marks& marks)
      : expected_(expected),
        actual_(actual),
        tolerance_(tolerance),
        marks_(marks),
        same_encoding_(comparable(expected.description(), actual.description())),
        same_layout_(same_encoding_ &&
                     bytes_per_pixel(expected.depth()) == bytes_per_pixel(actual.depth())) {}

  void compare(int y) {
    const Marks::Mark* marked = marks_.find_row(y);
    const int width = expected_.width();
    found.compared +=
        width - (marked != nullptr ? std::count(marked, marked + width, Marks::kIgnored) : 0);
    if (same_layout_ && std::memcmp(expected_.row(y), actual_.row(y), expected_.row_bytes()) == 0)
      return;
    if (same_layout_ && expected_.depth() == Depth::kUint8)
      return compare_row(expected_.row(y), actual_.row(y), y);
    read_levels(expected_, y, !same_encoding_, first_);
    read_levels(actual_, y, !same_encoding_, second_);
    compare_row(first_.data(), second_.data(), y);
  }

  PixelDifferences found;

 private:
  static bool comparable(const Description& a, const Description& b) {
    return a.encoding.linear == b.encoding.linear &&
           (a.encoding.premultiplied == b.encoding.premultiplied || (!a.alpha && !b.alpha));
  }

  template <class Level>
  void compare_row(const Level* first, const Level* second, int y) {
    constexpr int kRun = 8;  // pixels that one quick test clears
    const int width = expected_.width();
    Marks::Mark* marks = marks_.row(y);
    for (int start = 0; start < width; start += kRun) {
      const bool whole = start + kRun <= width;
      // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits are skipped
      if (whole && std::memcmp(first + 4 * start, second + 4 * start, sizeof(Level[4 * kRun])) == 0)
        continue;
      for (int x = start; x < std::min(start + kRun, width); ++x) {
        if (marks[x] != Marks::kIgnored) marks[x] = judge(first + 4 * x, second + 4 * x, {x, y});
      }
    }
  }

  template <class Level>
  Marks::Mark judge(const Level* first, const Level* second, Point at) {
    std::array<double, 4> errors{};
    bool finite = true;
    for (std::size_t c = 0; c < 4; ++c) {
      errors[c] = std::abs(first[c] - second[c]);
      if constexpr (std::is_floating_point_v<Level>) {
        if (std::isfinite(errors[c])) continue;
        finite =
            finite && (first[c] == second[c] || (std::isnan(first[c]) && std::isnan(second[c])));
        errors[c] = 0;
      }
    }
    const double error = std::max({errors[0], errors[1], errors[2], errors[3]});
    found.squared_error += errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2] +
                           errors[3] * errors[3];
    if (error > found.max_error) {
      found.max_error = error;
      found.worst = at;
    }
    if (finite && error <= tolerance_) return error > 0 ? Marks::kTolerated : Marks::kSame;
    ++found.differing;
    found.differing_alpha += errors[3] > tolerance_ ? 1 : 0;
    found.not_finite += finite ? 0 : 1;
    found.area = found.area.joined({at.x, at.y, at.x + 1, at.y + 1});
    return Marks::kFailed;
  }

  const Image& expected_;
  const Image& actual_;
  double tolerance_;
  Marks& marks_;
  bool same_encoding_;
  bool same_layout_;
  std::vector<double> first_;
  std::vector<double> second_;
};

}  // namespace

void PixelDifferences::add(const PixelDifferences& other) {
  compared += other.compared;
  differing += other.differing;
  differing_alpha += other.differing_alpha;
  not_finite += other.not_finite;
  squared_error += other.squared_error;
  if (other.max_error > max_error) {
    max_error = other.max_error;
    worst = other.worst;
  }
  area = area.joined(other.area);
}

PixelDifferences compare_pixels(const Image& expected, const Image& actual, double tolerance,
                                Marks& marks, int threads) {
  PixelDifferences total;
  const auto bands = map_bands(expected.height(), threads, [&](int top, int bottom) {
    RowComparer comparer(expected, actual, tolerance, marks);
    for (int y = top; y < bottom; ++y) comparer.compare(y);
    return comparer.found;
  });
  for (const PixelDifferences& band : bands) total.add(band);
  return total;
}

}  // namespace postfx
