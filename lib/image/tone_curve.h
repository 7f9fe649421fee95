#pragma once

#include <cmath>
#include <compare>

namespace postfx {

/// From an encoded value to light, as ICC's parametric type 4: (a x + b)^g + e from x = d up, and
/// c x + f below. The default is sRGB's.
struct ToneCurve {
  double g = 2.4;
  double a = 1 / 1.055;
  double b = 0.055 / 1.055;
  double c = 1 / 12.92;
  double d = 0.04045;
  double e = 0;
  double f = 0;

  auto operator<=>(const ToneCurve&) const = default;

  [[nodiscard]] double light(double x) const {
    return x >= d ? std::pow(a * x + b, g) + e : c * x + f;
  }
};

}  // namespace postfx
