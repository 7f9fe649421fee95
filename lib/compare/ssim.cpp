#include <algorithm>

#include "compare/metrics.h"
#include "compare/windows.h"

namespace postfx {
namespace {

constexpr int kRadius = 5;
constexpr float kLumaFloor = 0.01F * 0.01F;
constexpr float kContrastFloor = 0.03F * 0.03F;

template <class Function>
Plane combined(const Plane& a, const Plane& b, Function function) {
  Plane out(a.size);
  std::ranges::transform(a.values, b.values, out.values.begin(), function);
  return out;
}

// In terms of the images' sum and difference, both factors are 1 less a ratio. That is exactly 1
// for equal pixels, where the usual form is at the mercy of rounding.
Plane tile_ssim(const Planes& expected, const Planes& actual) {
  static const Weights kWindow = gaussian_window(1.5, kRadius);
  const auto mean = [](const Plane& plane) { return plane.filtered(kWindow, kWindow); };
  Plane scores({expected[0].size.width - 2 * kRadius, expected[0].size.height - 2 * kRadius});
  for (std::size_t c = 0; c < 3; ++c) {
    const Plane sum =
        combined(expected[c], actual[c], [](float a, float b) { return a + b - 1; });  // centred
    const Plane gap = combined(expected[c], actual[c], std::minus());
    const Plane mean_sum = mean(sum);
    const Plane mean_gap = mean(gap);
    const Plane mean_sum2 = mean(combined(sum, sum, std::multiplies()));
    const Plane mean_gap2 = mean(combined(gap, gap, std::multiplies()));
    for (std::size_t i = 0; i < scores.values.size(); ++i) {
      const float s = mean_sum.values[i];
      const float g2 = mean_gap.values[i] * mean_gap.values[i];
      const float sum_variance = mean_sum2.values[i] - s * s;
      const float gap_variance = mean_gap2.values[i] - g2;
      const float luma = 1 - g2 / (((s + 1) * (s + 1) + g2) / 2 + kLumaFloor);
      const float structure =
          1 - gap_variance / ((sum_variance + gap_variance) / 2 + kContrastFloor);
      scores.values[i] += luma * structure;
    }
  }
  for (float& score : scores.values) score /= 3;
  return scores;
}

}  // namespace

double mean_ssim(const Image& expected, const Image& actual, const Marks& marks, int threads) {
  // The mean is over the windows that lie wholly inside, unless the picture is too small for any.
  const Rect whole = Rect::of(expected.size());
  const Rect inner = whole.grown(-kRadius, -kRadius);
  return mean_score(expected, actual, marks, inner.empty() ? whole : inner, kRadius, 1, threads,
                    tile_ssim);
}

}  // namespace postfx
