#include "image/colour.h"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "image/channels.h"
#include "image/lcms.h"

namespace postfx {
namespace {

using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

Profile srgb_profile(bool linear) {
  Profile profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!linear) return profile;
  cmsToneCurve* straight = cmsBuildGamma(nullptr, 1.0);
  for (const auto tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    cmsWriteTag(profile.get(), tag, straight);
  }
  cmsFreeToneCurve(straight);
  return profile;
}

/// Little CMS's code for pixels of this depth.
cmsUInt32Number pixel_type(Depth depth, unsigned space, unsigned colours, unsigned extra) {
  const unsigned bytes = static_cast<unsigned>(bytes_per_pixel(depth)) / 4;
  return FLOAT_SH(is_floating(depth) ? 1U : 0U) | COLORSPACE_SH(space) | CHANNELS_SH(colours) |
         EXTRA_SH(extra) | BYTES_SH(bytes);
}

/// Rewrites the colour channels and leaves the fourth. False if the profile does not fit the type.
bool transform_to_srgb(Image& image, const std::string& icc, cmsUInt32Number type) {
  const Profile source = open_profile(icc);
  if (!source) return false;
  const Profile srgb = srgb_profile(image.description().encoding.linear);
  const Transform transform(
      cmsCreateTransform(source.get(), type, srgb.get(), pixel_type(image.depth(), PT_RGB, 3, 1),
                         INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION),
      cmsDeleteTransform);
  if (!transform) return false;
  for (int y = 0; y < image.height(); ++y) {
    cmsDoTransform(transform.get(), image.row(y), image.row(y),
                   static_cast<cmsUInt32Number>(image.width()));
  }
  return true;
}

void divide_inks(Image& image, const Image& coverage) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    constexpr double kFull = kFullScale<Sample>;
    auto* inks = image.row<Sample>(0);
    for (std::int64_t i = 0; i < 4 * image.size().area(); ++i) {
      const double alpha = coverage.row<Sample>(0)[i | 3] / kFull;
      if (alpha > 0) inks[i] = static_cast<Sample>(std::min(inks[i] / alpha, kFull));
    }
  });
  Description straight = image.description();
  straight.encoding.premultiplied = false;
  image.relabel(straight);
}

}  // namespace

bool is_grey_profile(const std::string& icc) {
  const Profile profile = open_profile(icc);
  return profile && cmsGetColorSpace(profile.get()) == cmsSigGrayData;
}

void convert_to_srgb(Image& image, const std::string& icc) {
  const Depth depth = image.depth();
  transform_to_srgb(
      image, icc,
      is_grey_profile(icc) ? pixel_type(depth, PT_GRAY, 1, 3) : pixel_type(depth, PT_RGB, 3, 1));
  if (!image.description().grey) return;
  // Rounding may leave the three channels a level apart.
  Buffer row(image.row_bytes());
  for (int y = 0; y < image.height(); ++y) {
    pack_row(image, y, 2, row.data());
    unpack_row(row.data(), 2, image, y);
  }
}

void convert_cmyk(Image& image, const std::string& icc, bool inverted, const Image* coverage) {
  if (coverage != nullptr && image.description().encoding.premultiplied)
    divide_inks(image, *coverage);
  const bool by_profile = transform_to_srgb(
      image, icc, pixel_type(image.depth(), PT_CMYK, 4, 0) | FLAVOR_SH(inverted ? 1U : 0U));
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    constexpr double kFull = kFullScale<Sample>;
    const auto paper = [&](Sample ink) { return inverted ? ink : kFull - ink; };
    auto* pixel = image.row<Sample>(0);
    for (std::int64_t i = 0; i < image.size().area(); ++i, pixel += 4) {
      for (int c = 0; c < 3 && !by_profile; ++c) {
        pixel[c] = static_cast<Sample>(paper(pixel[c]) * paper(pixel[3]) / kFull +
                                       (std::is_integral_v<Sample> ? 0.5 : 0));
      }
      pixel[3] = coverage != nullptr ? coverage->row<Sample>(0)[4 * i + 3] : kFullScale<Sample>;
    }
  });
}

void convert_lab(Image& image, bool is_signed) {
  const Profile lab(cmsCreateLab4Profile(nullptr), cmsCloseProfile);
  const Transform transform(
      cmsCreateTransform(lab.get(), TYPE_Lab_DBL, srgb_profile(false).get(),
                         pixel_type(image.depth(), PT_RGB, 3, 1), INTENT_RELATIVE_COLORIMETRIC, 0),
      cmsDeleteTransform);
  std::vector<cmsCIELab> row(static_cast<std::size_t>(image.width()));
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    constexpr double kFull = kFullScale<Sample>;
    const auto chroma = [&](Sample sample) {
      const double value = sample * 256 / (kFull + 1);
      return !is_signed ? value - 128 : value < 128 ? value : value - 256;
    };
    for (int y = 0; y < image.height(); ++y) {
      const auto* pixels = image.row<std::array<Sample, 4>>(y);
      std::transform(pixels, pixels + image.width(), row.begin(), [&](const auto& pixel) {
        return cmsCIELab{pixel[0] * 100 / kFull, chroma(pixel[1]), chroma(pixel[2])};
      });
      cmsDoTransform(transform.get(), row.data(), image.row(y),
                     static_cast<cmsUInt32Number>(image.width()));
    }
  });
}

}  // namespace postfx
