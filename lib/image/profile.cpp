#include "image/profile.h"

#include <algorithm>
#include <cmath>

#include "image/lcms.h"
#include "image/tone_curve.h"

namespace postfx {
namespace {

constexpr cmsCIExyY kD65{0.3127, 0.3290, 1};

std::string saved(const Profile& profile) {
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) return "";
  std::string icc(size, '\0');
  cmsSaveProfileToMem(profile.get(), icc.data(), &size);
  // The header's date is fixed, so that the same command gives the same bytes.
  return icc.replace(24, 12, "\x07\xD0\0\1\0\1\0\0\0\0\0\0", 12);
}

}  // namespace

bool Primaries::are_srgb() const {
  return std::ranges::equal(xy, Primaries{}.xy,
                            [](double a, double b) { return std::abs(a - b) < 0.001; });
}

std::string matrix_profile(const Primaries& primaries, const Curve& curve) {
  const auto point = [&](std::size_t i) {
    return cmsCIExyY{primaries.xy[2 * i], primaries.xy[2 * i + 1], 1};
  };
  const cmsCIExyY white = point(3);
  const cmsCIExyYTRIPLE colours{point(0), point(1), point(2)};
  const std::array curves = {curve.get(), curve.get(), curve.get()};
  if (!std::ranges::all_of(primaries.xy, [](double value) { return std::abs(value) < 10; }) ||
      white.y <= 0) {
    return "";
  }
  return saved({cmsCreateRGBProfile(&white, &colours, curves.data()), cmsCloseProfile});
}

std::string make_profile(const Primaries& primaries, std::optional<double> gamma) {
  constexpr ToneCurve kSrgb;
  constexpr std::array kNumbers = {kSrgb.g, kSrgb.a, kSrgb.b, kSrgb.c, kSrgb.d};
  return matrix_profile(primaries,
                        {gamma ? cmsBuildGamma(nullptr, *gamma)
                               : cmsBuildParametricToneCurve(nullptr, 4, kNumbers.data()),
                         cmsFreeToneCurve});
}

std::string grey_profile_like(const std::string& icc) {
  const Profile source = open_profile(icc);
  const cmsToneCurve* curve = source ? read_curve(source, cmsSigGreenTRCTag) : nullptr;
  if (curve == nullptr) return icc;
  return saved({cmsCreateGrayProfile(cmsD50_xyY(), curve), cmsCloseProfile});
}

std::optional<Primaries> linear_primaries(const std::string& icc) {
  constexpr std::array kCurves = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
  constexpr std::array kColours = {cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                   cmsSigBlueColorantTag};
  const Profile profile = open_profile(icc);
  if (!profile) return std::nullopt;
  cmsCIEXYZ white;
  cmsxyY2XYZ(&white, &kD65);
  Primaries primaries;
  for (std::size_t i = 0; i < 3; ++i) {
    const cmsToneCurve* curve = read_curve(profile, kCurves[i]);
    const auto* colour = static_cast<const cmsCIEXYZ*>(cmsReadTag(profile.get(), kColours[i]));
    if (curve == nullptr || colour == nullptr || cmsIsToneCurveLinear(curve) == 0)
      return std::nullopt;
    cmsCIEXYZ adapted;
    cmsAdaptToIlluminant(&adapted, cmsD50_XYZ(), &white, colour);
    primaries.xy[2 * i] = adapted.X / (adapted.X + adapted.Y + adapted.Z);
    primaries.xy[2 * i + 1] = adapted.Y / (adapted.X + adapted.Y + adapted.Z);
  }
  return primaries;
}

}  // namespace postfx
