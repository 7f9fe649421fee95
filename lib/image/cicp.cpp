#include "image/cicp.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace postfx {
namespace {

constexpr std::string_view kBlockType = "nclx";
constexpr int kDisplayP3 = 12;
constexpr int kBt2020 = 9;
constexpr int kLinear = 8;
constexpr int kPq = 16;
constexpr int kHlg = 18;

cmsCIExyYTRIPLE primaries_of(int code) {
  if (code == kBt2020) return {{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}};
  if (code == kDisplayP3) return {{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
  return {{0.640, 0.330, 1}, {0.300, 0.600, 1}, {0.150, 0.060, 1}};
}

/// In units of HDR's reference white (ITU-R BT.2408): 203 nits, or 75% of HLG's signal.
double hdr_light(int transfer, double signal) {
  if (transfer == kHlg) {
    const double scene = signal <= 0.5
                             ? signal * signal / 3
                             : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return scene / 0.26496;
  }
  const double root = std::pow(signal, 1 / 78.84375);
  return std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root),
                  1 / 0.1593017578125) *
         10000 / 203;
}

cmsToneCurve* curve_of(int transfer) {
  if (transfer == kLinear) return cmsBuildGamma(nullptr, 1);
  if (transfer != kPq && transfer != kHlg) {
    constexpr std::array<double, 5> kSrgb = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return cmsBuildParametricToneCurve(nullptr, 4, kSrgb.data());
  }
  std::array<cmsUInt16Number, 1024> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double light = hdr_light(transfer, static_cast<double>(i) / (table.size() - 1));
    // Straight up to a half, then approaching 1 with no kink.
    const double shown = light <= 0.5 ? light : 1 - 0.25 / light;
    table[i] = static_cast<cmsUInt16Number>(std::lround(shown * 65535));
  }
  return cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data());
}

std::string profile_of(Cicp cicp) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries = primaries_of(cicp.primaries);
  cmsToneCurve* curve = curve_of(cicp.transfer);
  const std::array curves = {curve, curve, curve};
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, curves.data());
  cmsFreeToneCurve(curve);
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string icc(size, '\0');
  cmsSaveProfileToMem(profile, icc.data(), &size);
  cmsCloseProfile(profile);
  // The header's date is fixed, so that the same command gives the same bytes.
  return icc.replace(24, 12, "\x07\xD0\0\1\0\1\0\0\0\0\0\0", 12);
}

}  // namespace

void describe_by_cicp(Metadata& metadata, Cicp cicp) {
  const bool wide = cicp.primaries == kBt2020 || cicp.primaries == kDisplayP3;
  if (!wide && cicp.transfer != kLinear && cicp.transfer != kPq && cicp.transfer != kHlg) return;
  metadata.icc = profile_of(cicp);
  metadata.native.push_back({std::string(kBlockType),
                             {static_cast<char>(cicp.primaries), static_cast<char>(cicp.transfer)},
                             true});
}

std::optional<Cicp> kept_cicp(const Metadata& metadata) {
  const auto block = std::ranges::find(metadata.native, kBlockType, &NativeBlock::type);
  if (block == metadata.native.end()) return std::nullopt;
  return Cicp{bytes_of(block->bytes)[0], bytes_of(block->bytes)[1]};
}

}  // namespace postfx
