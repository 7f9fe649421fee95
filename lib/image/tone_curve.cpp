#include <algorithm>
#include <array>
#include <vector>

#include "image/colour.h"
#include "image/lcms.h"

namespace postfx {
namespace {

constexpr std::size_t kSteps = 256;
/// Light at 0, 1/256, ... 1.
using Samples = std::array<double, kSteps + 1>;

constexpr double position(std::size_t step) { return static_cast<double>(step) / kSteps; }

/// Light as an 8-bit sRGB level, where equal differences are about equally visible.
double level_of(double light) {
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

/// The largest, in levels, over every `stride`th step from `first` to `last`.
double distance(const ToneCurve& curve, const Samples& light, std::size_t first = 0,
                std::size_t last = kSteps, std::size_t stride = 1) {
  double largest = 0;
  for (std::size_t i = first; i <= last; i += stride) {
    const double apart = std::abs(level_of(curve.light(position(i))) - level_of(light[i]));
    if (!std::isfinite(apart)) return INFINITY;
    largest = std::max(largest, apart);
  }
  return largest;
}

constexpr std::size_t kLongestToe = kSteps / 8;
constexpr std::size_t kFitStride = 16;

/// ((x + offset) / (1 + offset))^g, with g by least squares on the logarithms above the toe.
ToneCurve power_with_offset(const Samples& light, double offset) {
  double products = 0;
  double squares = 0;
  for (std::size_t i = kLongestToe; i < kSteps; i += kFitStride) {
    const double x = std::log((position(i) + offset) / (1 + offset));
    // Dark samples are coarsely rounded in a table, so they weigh less.
    products += light[i] * x * std::log(light[i]);
    squares += light[i] * x * x;
  }
  const double g = std::round(products / squares * 1e5) / 1e5;
  return {g, 1 / (1 + offset), offset / (1 + offset), 0, 0};
}

/// The power first, then the straight toe that joins it to black.
ToneCurve fit(const Samples& light) {
  std::vector<ToneCurve> options;
  for (int thousandths = 0; thousandths <= 300; ++thousandths)
    options.push_back(power_with_offset(light, thousandths / 1000.0));
  const ToneCurve power = std::ranges::min(options, {}, [&](const ToneCurve& curve) {
    return distance(curve, light, kLongestToe, kSteps, kFitStride);
  });
  options.clear();
  for (std::size_t i = 1; i <= kLongestToe; ++i) {
    ToneCurve& toed = options.emplace_back(power);
    toed.d = position(i);
    toed.c = power.light(toed.d) / toed.d;
  }
  if (power.b == 0 && distance(power, light, 0, kLongestToe) <= 0.1) return power;
  return std::ranges::min(
      options, {}, [&](const ToneCurve& curve) { return distance(curve, light, 0, kLongestToe); });
}

}  // namespace

ProfileCurve tone_curve_of(const std::string& icc) {
  constexpr double kSameAsSrgb = 0.1;
  constexpr double kNearEnough = 2;  // the same curve undoes itself, so this only shifts mixtures
  const Profile profile = open_profile(icc);
  if (!profile) return {};
  std::vector<Samples> channels;
  const bool grey = cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  for (const auto tag : grey ? std::vector{cmsSigGrayTRCTag}
                             : std::vector{cmsSigGreenTRCTag, cmsSigRedTRCTag, cmsSigBlueTRCTag}) {
    const cmsToneCurve* curve = read_curve(profile, tag);
    if (curve == nullptr) return {.fits = false};
    Samples& light = channels.emplace_back();
    for (std::size_t i = 0; i <= kSteps; ++i)
      light[i] = cmsEvalToneCurveFloat(curve, static_cast<float>(position(i)));
  }
  const auto within = [&](const ToneCurve& curve, double levels) {
    return std::ranges::all_of(
        channels, [&](const Samples& light) { return distance(curve, light) <= levels; });
  };
  if (within({}, kSameAsSrgb)) return {};
  const ToneCurve fitted = fit(channels.front());
  if (fitted.g > 0 && within(fitted, kNearEnough)) return {.curve = fitted};
  return {.fits = within({}, kNearEnough)};
}

}  // namespace postfx
