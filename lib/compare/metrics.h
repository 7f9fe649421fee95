#pragma once

#include <cstdint>

#include "compare/samples.h"

namespace postfx {

// Each takes two images of one size, and leaves out the pixels that `marks` has as ignored.

struct PixelmatchCounts {
  std::int64_t mismatched = 0;
  std::int64_t antialiased = 0;  ///< Past the threshold too, but excused.
};

/// The counts of pixelmatch 7.2, for images in `shown_in_bytes` form. Of the pixels that differ,
/// it marks the mismatched as failed and the others as tolerated.
PixelmatchCounts pixelmatch(const Image& expected, const Image& actual, double threshold,
                            Marks& marks, int threads);

/// That of a 0.7 m wide 4K screen seen from 0.7 m, which is FLIP's default.
constexpr double kPixelsPerDegree = 67.020643;

/// The mean LDR-FLIP error (Andersson and others, 2020): 0 for equal images, at most 1.
double mean_flip(const Image& expected, const Image& actual, const Marks& marks, int threads,
                 double pixels_per_degree = kPixelsPerDegree);

/// The mean structural similarity (Wang and others, 2004) of red, green and blue, in Gaussian
/// windows of sigma 1.5: 1 for equal images.
double mean_ssim(const Image& expected, const Image& actual, const Marks& marks, int threads);

}  // namespace postfx
