#pragma once

#include <lcms2.h>

#include <memory>
#include <string>

namespace postfx {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

/// Null if it is damaged.
inline Profile open_profile(const std::string& icc) {
  return {cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())),
          cmsCloseProfile};
}

inline const cmsToneCurve* read_curve(const Profile& profile, cmsTagSignature tag) {
  return static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), tag));
}

}  // namespace postfx
