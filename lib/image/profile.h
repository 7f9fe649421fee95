#pragma once

// ICC profiles for files that describe their colour in other ways, and the reverse.

#include <array>
#include <optional>
#include <string>

namespace postfx {

/// CIE x and y of red, green, blue and white. The default is sRGB's.
struct Primaries {
  std::array<double, 8> xy = {0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290};

  /// To within the rounding that files have.
  [[nodiscard]] bool are_srgb() const;
};

/// With a pure power for its curve, or else sRGB's. Empty if the primaries span no colours.
std::string make_profile(const Primaries& primaries, std::optional<double> gamma);

/// A grey profile with the curve of this RGB one.
std::string grey_profile_like(const std::string& icc);

/// The primaries, adapted to D65, of a profile that is nothing but a matrix.
std::optional<Primaries> linear_primaries(const std::string& icc);

}  // namespace postfx
