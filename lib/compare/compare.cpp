#include "compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "compare/metrics.h"

namespace postfx {
namespace {

Marks ignored_pixels(Size size, const Criteria& criteria) {
  Marks marks(size);
  for (const Rect& rect : criteria.ignore) {
    for (int y = rect.top; y < std::min(rect.bottom, size.height); ++y) {
      std::fill(marks.row(y) + std::min(rect.left, size.width),
                marks.row(y) + std::min(rect.right, size.width), Marks::kIgnored);
    }
  }
  std::vector<double> levels;
  for (int y = 0; criteria.ignore_mask && y < size.height; ++y) {
    read_levels(*criteria.ignore_mask, y, false, levels);
    for (std::size_t i = 0; i < levels.size(); i += 4) {
      if (levels[i + 3] > 0 && levels[i] + levels[i + 1] + levels[i + 2] > 0)
        marks.row(y)[i / 4] = Marks::kIgnored;
    }
  }
  return marks;
}

Measures measure(const Image& expected, const Image& actual, const Criteria& criteria, Marks& marks,
                 int threads) {
  Measures measures;
  measures.pixels = compare_pixels(expected, actual, criteria.tolerance, marks, threads);
  // An alpha channel that agrees everywhere must not dilute the error.
  const int channels = measures.pixels.differing_alpha > 0 ? 4 : 3;
  const double samples = channels * static_cast<double>(measures.pixels.compared);
  measures.psnr = 10 * std::log10(255.0 * 255 * samples / measures.pixels.squared_error);
  if (criteria.metric == Metric::kPsnr) measures.score = measures.psnr;
  if (criteria.metric == Metric::kFlip)
    measures.score = mean_flip(expected, actual, marks, threads);
  if (criteria.metric == Metric::kSsim)
    measures.score = mean_ssim(expected, actual, marks, threads);
  if (criteria.metric == Metric::kPixelmatch) {
    const auto in_bytes = [](const Image& image, Image& copy) -> const Image& {
      if (image.depth() == Depth::kUint8 && image.description().encoding == Encoding{})
        return image;
      return copy = shown_in_bytes(image);
    };
    Image first;
    Image second;
    const PixelmatchCounts counts = pixelmatch(in_bytes(expected, first), in_bytes(actual, second),
                                               criteria.metric_threshold(), marks, threads);
    measures.score = static_cast<double>(counts.mismatched);
    measures.antialiased = counts.antialiased;
  }
  return measures;
}

std::string pixels_text(std::int64_t count) {
  return counted(static_cast<std::size_t>(count), "pixel");
}

/// How many pixels differ, by how much and where.
std::string summary(const PixelDifferences& pixels, double tolerance) {
  const std::string worst = fmt::format("by up to {:.4g} of 255, at {},{}", pixels.max_error,
                                        pixels.worst.x, pixels.worst.y);
  if (pixels.differing == 0) return "pixels differ " + worst;
  const Rect& area = pixels.area;
  return fmt::format(
      "{} ({:.3g}%) {}{} within {} at {},{}{}", pixels_text(pixels.differing),
      100 * static_cast<double>(pixels.differing) / static_cast<double>(pixels.compared),
      pixels.differing == 1 ? "differs" : "differ",
      tolerance > 0 ? fmt::format(" by more than {}", tolerance) : "", to_string(area.size()),
      area.left, area.top, pixels.max_error > 0 ? "; " + worst : "");
}

/// Why the metric fails, or nothing. The tests are written so that a score of NaN fails.
std::optional<std::string> metric_failure(const Measures& measures, const Criteria& criteria) {
  const double score = measures.score.value_or(0);
  const double threshold = criteria.metric_threshold();
  const std::int64_t allowed = criteria.allow.of(measures.pixels.compared);
  const std::string allowance =
      allowed > 0 ? fmt::format("more than the {} allowed", pixels_text(allowed)) : "";
  switch (criteria.metric) {
    case Metric::kPixels:
      if (measures.pixels.differing <= allowed) return std::nullopt;
      return allowance;
    case Metric::kPixelmatch:
      if (score <= static_cast<double>(allowed)) return std::nullopt;
      return fmt::format("pixelmatch counts {:.0f}{}{}, and excuses {} as anti-aliased", score,
                         allowed > 0 ? ", " : "", allowance, measures.antialiased.value_or(0));
    case Metric::kFlip:
      if (score <= threshold) return std::nullopt;
      return fmt::format("flip is {:.6g}, above {}", score, threshold);
    default:
      if (score >= threshold) return std::nullopt;
      return fmt::format("{} is {:.6g}, below {}", name_of(criteria.metric), score, threshold);
  }
}

std::string judge(const Measures& measures, const Criteria& criteria) {
  const PixelDifferences& pixels = measures.pixels;
  if (pixels.compared == 0) return "every pixel is ignored, so nothing was compared";
  std::optional<std::string> reason = metric_failure(measures, criteria);
  if (!reason && pixels.differing_alpha > criteria.allow.of(pixels.compared)) {
    reason = fmt::format("alpha differs in {}", pixels_text(pixels.differing_alpha));
  }
  if (!reason && criteria.max_error && pixels.max_error > *criteria.max_error) {
    reason = fmt::format("no pixel may differ by more than {}", *criteria.max_error);
  }
  if (pixels.not_finite > 0)
    reason = fmt::format("NaN or infinity on one side in {}", pixels_text(pixels.not_finite));
  if (!reason) return "";
  return summary(pixels, criteria.tolerance) + (reason->empty() ? "" : "; " + *reason);
}

Comparison compare_images(const Image& expected, const Image& actual, const Criteria& criteria,
                          int threads) {
  Comparison result;
  if (expected.size() != actual.size()) {
    result.failure = fmt::format("the size is {}, and {} was expected", to_string(actual.size()),
                                 to_string(expected.size()));
  } else if (criteria.ignore_mask && criteria.ignore_mask->size() != expected.size()) {
    result.failure =
        fmt::format("the mask is {} and the pictures are {}",
                    to_string(criteria.ignore_mask->size()), to_string(expected.size()));
  } else {
    Marks& marks = result.marks.emplace(ignored_pixels(expected.size(), criteria));
    result.failure = judge(
        result.measures.emplace(measure(expected, actual, criteria, marks, threads)), criteria);
  }
  return result;
}

double largest_error(const Comparison& comparison) {
  return comparison.measures ? comparison.measures->pixels.max_error : -1;
}

}  // namespace

Comparison compare(const Picture& expected, const Picture& actual, const Criteria& criteria,
                   int threads) {
  constexpr double kClockSlack = 0.0006;  // formats count in milliseconds at best
  Comparison worst;
  const std::size_t frames = expected.frames.size();
  if (frames != actual.frames.size()) {
    worst.failure =
        fmt::format("it has {}, and {} expected", counted(actual.frames.size(), "frame"),
                    fmt::format("{} {}", frames, frames == 1 ? "was" : "were"));
    return worst;
  }
  for (std::size_t i = 0; i < frames && worst.failure.empty(); ++i) {
    const Frame& wanted = expected.frames[i];
    const Frame& found = actual.frames[i];
    Comparison frame = compare_images(wanted.image, found.image, criteria, threads);
    frame.frame = i;
    if (frames > 1 && frame.failure.empty() &&
        std::abs(wanted.seconds - found.seconds) > kClockSlack) {
      frame.failure = fmt::format("it lasts {:.4g} s, and {:.4g} s was expected", found.seconds,
                                  wanted.seconds);
    }
    if (frames > 1 && !frame.failure.empty())
      frame.failure = fmt::format("frame {}: {}", i, frame.failure);
    if (!frame.failure.empty() || largest_error(frame) > largest_error(worst))
      worst = std::move(frame);
  }
  return worst;
}

}  // namespace postfx
