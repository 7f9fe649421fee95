#include "image/colour.h"

#include "image/cicp.h"
#include "image/io.h"
#include "image/lcms.h"
#include "support/support.h"

namespace postfx::test {
namespace {

using Light = std::function<double(double)>;

/// A profile whose curves are tables, as in most version 2 profiles.
std::string sampled_profile(const Light& red, const Light& others) {
  const auto table_of = [](const Light& light) {
    std::array<cmsUInt16Number, 1024> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
      table[i] =
          static_cast<cmsUInt16Number>(std::lround(65535 * light(static_cast<double>(i) / 1023)));
    }
    return cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data());
  };
  std::array curves = {table_of(red), table_of(others), table_of(others)};
  const cmsCIExyY white{0.3127, 0.329, 1};
  const cmsCIExyYTRIPLE adobe{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  const Profile profile(cmsCreateRGBProfile(&white, &adobe, curves.data()), cmsCloseProfile);
  cmsFreeToneCurveTriple(curves.data());
  std::string icc(10'000, '\0');
  auto size = static_cast<cmsUInt32Number>(icc.size());
  cmsSaveProfileToMem(profile.get(), icc.data(), &size);
  return icc.substr(0, size);
}

Light power(double gamma) {
  return [=](double x) { return std::pow(x, gamma); };
}

TEST(ToneCurve, FollowsTheCurvesOfWorkingSpaces) {
  const Light pro_photo = [](double x) { return x < 1 / 32.0 ? x / 16 : std::pow(x, 1.8); };
  const Light bt709 = [](double x) {
    return x < 0.081 ? x / 4.5 : std::pow((x + 0.099) / 1.099, 1 / 0.45);
  };
  const Light lightness = [](double x) {
    return x < 0.08 ? x / 9.033 : std::pow((x + 0.16) / 1.16, 3);
  };
  for (const Light& light :
       {power(563 / 256.0), power(1), power(0.4), pro_photo, bt709, lightness}) {
    const ProfileCurve found = tone_curve_of(sampled_profile(light, light));
    ASSERT_TRUE(found.fits && found.curve) << light(0.5);
    for (double x = 0; x <= 1; x += 1 / 64.0)
      EXPECT_NEAR(found.curve->light(x), light(x), 2e-4) << light(0.5) << " at " << x;
  }
}

TEST(ToneCurve, IsAbsentForSrgbAndDamagedProfiles) {
  const Light srgb = [](double x) { return ToneCurve{}.light(x); };
  Metadata display_p3;
  describe_by_cicp(display_p3, {12, 13});
  for (const std::string& icc :
       {sampled_profile(srgb, srgb), display_p3.icc, std::string(), std::string(500, 'x')}) {
    EXPECT_TRUE(tone_curve_of(icc).fits);
    EXPECT_FALSE(tone_curve_of(icc).curve);
  }
}

TEST(ToneCurve, OfRealProfiles) {
  REQUIRE_SHARED_DATA();
  const auto curve_of = [](const char* name) {
    const std::string icc = read_picture(shared_data() / "ordinary" / name).metadata.icc;
    EXPECT_FALSE(icc.empty()) << name;
    return tone_curve_of(icc);
  };
  for (const char* name : {"tiff_rgba16.tif", "jpeg_display_p3_iphone.jpg", "png_display_p3.png"}) {
    EXPECT_TRUE(curve_of(name).fits) << name;
    EXPECT_FALSE(curve_of(name).curve) << name;
  }
  EXPECT_TRUE(curve_of("jpeg_grey_icc.jpg").fits);
}

TEST(ToneCurve, DoesNotFitUnequalChannelsOrHdr) {
  EXPECT_FALSE(tone_curve_of(sampled_profile(power(1.8), power(2.2))).fits);
  Metadata pq;
  describe_by_cicp(pq, {9, 16});
  EXPECT_FALSE(tone_curve_of(pq.icc).fits);
}

}  // namespace
}  // namespace postfx::test
