#pragma once

#include <lcms2.h>

#include <memory>
#include <string>

#include "image/profile.h"

namespace postfx {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Curve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

/// As `make_profile`, with any curve.
std::string matrix_profile(const Primaries& primaries, const Curve& curve);

/// Null if it is damaged.
inline Profile open_profile(const std::string& icc) {
  return {cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())),
          cmsCloseProfile};
}

inline const cmsToneCurve* read_curve(const Profile& profile, cmsTagSignature tag) {
  return static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), tag));
}

}  // namespace postfx
