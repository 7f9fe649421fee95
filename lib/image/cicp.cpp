#include "image/cicp.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/lcms.h"

namespace postfx {
namespace {

constexpr std::string_view kBlockType = "nclx";
constexpr int kDisplayP3 = 12;
constexpr int kBt2020 = 9;
constexpr int kLinear = 8;
constexpr int kPq = 16;
constexpr int kHlg = 18;

Primaries primaries_of(int code) {
  if (code == kBt2020) return {{0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290}};
  if (code == kDisplayP3) return {{0.680, 0.320, 0.265, 0.690, 0.150, 0.060, 0.3127, 0.3290}};
  return {};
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

Curve hdr_curve(int transfer) {
  std::array<cmsUInt16Number, 1024> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double light = hdr_light(transfer, static_cast<double>(i) / (table.size() - 1));
    // Straight up to a half, then approaching 1 with no kink.
    const double shown = light <= 0.5 ? light : 1 - 0.25 / light;
    table[i] = static_cast<cmsUInt16Number>(std::lround(shown * 65535));
  }
  return {cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data()), cmsFreeToneCurve};
}

}  // namespace

std::string profile_of(Cicp cicp) {
  const Primaries primaries = primaries_of(cicp.primaries);
  if (cicp.transfer == kPq || cicp.transfer == kHlg)
    return matrix_profile(primaries, hdr_curve(cicp.transfer));
  if (cicp.transfer == kLinear) return make_profile(primaries, 1);
  return primaries.are_srgb() ? "" : make_profile(primaries, std::nullopt);
}

void describe_by_cicp(Metadata& metadata, Cicp cicp) {
  metadata.icc = profile_of(cicp);
  if (metadata.icc.empty()) return;
  metadata.icc_is_derived = true;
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
