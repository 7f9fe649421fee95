#include "compare/windows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/simd.h"
#include "base/threads.h"

namespace postfx {
namespace {

constexpr int kTileWidth = 256;

POSTFX_VECTORISED void add_scaled(const float* __restrict from, float weight, float* __restrict to,
                                  int count) {
  for (int i = 0; i < count; ++i) to[i] += weight * from[i];
}

/// `step` is how far apart the taps lie in memory.
Plane filter_along(const Plane& plane, const Weights& weights, Size size, std::ptrdiff_t step) {
  Plane out(size);
  for (std::ptrdiff_t y = 0; y < size.height; ++y) {
    const float* tap = plane.values.data() + y * plane.size.width;
    for (const float weight : weights) {
      add_scaled(tap, weight, out.values.data() + y * size.width, size.width);
      tap += step;
    }
  }
  return out;
}

/// Rows of an image as a screen shows them, with the edge rows repeated past the border.
class Band {
 public:
  Band(const Image& image, int top, int bottom) : top_(top), width_(image.width()) {
    std::vector<double> levels;
    for (int y = top; y < bottom; ++y) {
      read_levels(image, std::clamp(y, 0, image.height() - 1), true, levels);
      std::vector<float>& row = rows_.emplace_back(levels.size());
      std::ranges::transform(levels, row.begin(), [](double level) {
        return level > 0 ? static_cast<float>(std::min(level, 255.0) / 255) : 0.0F;  // NaN is 0
      });
    }
  }

  void take_ignored_from(const Band& other, const Marks& marks) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Marks::Mark* row =
          marks.find_row(std::clamp(top_ + static_cast<int>(i), 0, marks.size().height - 1));
      for (std::size_t sample = 0; row != nullptr && sample < rows_[i].size(); ++sample) {
        if (row[sample / 4] == Marks::kIgnored) rows_[i][sample] = other.rows_[i][sample];
      }
    }
  }

  [[nodiscard]] Planes planes(int left, int right) const {
    Planes planes;
    for (std::size_t c = 0; c < 3; ++c) {
      planes[c] = Plane({right - left, static_cast<int>(rows_.size())});
      float* out = planes[c].values.data();
      for (const std::vector<float>& row : rows_) {
        for (int x = left; x < right; ++x)
          *out++ = row[4 * static_cast<std::size_t>(std::clamp(x, 0, width_ - 1)) + c];
      }
    }
    return planes;
  }

 private:
  int top_;
  int width_;
  std::vector<std::vector<float>> rows_;
};

bool differs_within(const Marks& marks, const Rect& reach) {
  const Rect area = reach.clamped(Rect::of(marks.size()));
  for (int y = area.top; y < area.bottom; ++y) {
    const Marks::Mark* row = marks.find_row(y);
    if (row != nullptr && *std::max_element(row + area.left, row + area.right) > Marks::kIgnored)
      return true;
  }
  return false;
}

struct Sum {
  double total = 0;
  double count = 0;
};

}  // namespace

Weights gaussian_window(double sigma, int radius) {
  std::vector<double> raw;
  for (int i = -radius; i <= radius; ++i) raw.push_back(std::exp(-i * i / (2 * sigma * sigma)));
  const double sum = std::accumulate(raw.begin(), raw.end(), 0.0);
  Weights weights(raw.size());
  std::ranges::transform(raw, weights.begin(),
                         [&](double weight) { return static_cast<float>(weight / sum); });
  return weights;
}

Plane Plane::filtered(const Weights& across, const Weights& down) const {
  const int width = size.width - static_cast<int>(across.size()) + 1;
  const int height = size.height - static_cast<int>(down.size()) + 1;
  return filter_along(filter_along(*this, down, {size.width, height}, size.width), across,
                      {width, height}, 1);
}

double mean_score(const Image& expected, const Image& actual, const Marks& marks,
                  const Rect& counted, int radius, double if_equal, int threads,
                  const TileScores& scores) {
  const auto bands = map_bands(counted.size().height, threads, [&](int first, int last) {
    Sum sum;
    std::vector<Band> pixels;  // read when a tile first needs them
    for (int left = counted.left; left < counted.right; left += kTileWidth) {
      const Rect tile{left, counted.top + first, std::min(left + kTileWidth, counted.right),
                      counted.top + last};
      const Rect reach = tile.grown(radius, radius);
      Plane scored;
      if (differs_within(marks, reach)) {
        if (pixels.empty()) {
          pixels = {Band(expected, reach.top, reach.bottom), Band(actual, reach.top, reach.bottom)};
          pixels[1].take_ignored_from(pixels[0], marks);
        }
        scored = scores(pixels[0].planes(reach.left, reach.right),
                        pixels[1].planes(reach.left, reach.right));
      }
      std::size_t index = 0;
      for (int y = tile.top; y < tile.bottom; ++y) {
        for (int x = tile.left; x < tile.right; ++x, ++index) {
          if (marks.at(x, y) == Marks::kIgnored) continue;
          sum.total += scored.values.empty() ? if_equal : scored.values[index];
          ++sum.count;
        }
      }
    }
    return sum;
  });
  Sum whole;
  for (const Sum& band : bands) whole = {whole.total + band.total, whole.count + band.count};
  return whole.total / whole.count;
}

}  // namespace postfx
