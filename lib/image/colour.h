#pragma once

#include <optional>
#include <string>

#include "image/image.h"
#include "image/tone_curve.h"

namespace postfx {

/// Whether the ICC profile describes grey pixels.
bool is_grey_profile(const std::string& icc);

struct ProfileCurve {
  /// False where no one curve serves, to within two 8-bit levels: the profile is made of tables,
  /// its channels differ, or it is HDR. Such pixels need `convert_to_srgb` before light is mixed.
  bool fits = true;
  /// Nothing where sRGB's serves. It runs from (0, 0) to (1, 1) with no jump; a pure power has
  /// c = d = 0.
  std::optional<ToneCurve> curve{};
};

/// How the profile's pixels become light. An absent or damaged profile counts as sRGB.
ProfileCurve tone_curve_of(const std::string& icc);

/// Converts the pixels from their profile to sRGB. A damaged profile counts as sRGB, as in
/// browsers.
void convert_to_srgb(Image& image, const std::string& icc);

/// Turns an image whose four channels are inks into sRGB: through the profile where it is one for
/// CMYK, else by simple subtraction. In `inverted` data 0 is full ink. Alpha comes from the last
/// channel of `coverage`, if there is one.
void convert_cmyk(Image& image, const std::string& icc, bool inverted,
                  const Image* coverage = nullptr);

/// Turns CIELAB in the first three integer channels into sRGB. a* and b* are 0 at half scale, or
/// else `is_signed`.
void convert_lab(Image& image, bool is_signed);

}  // namespace postfx
