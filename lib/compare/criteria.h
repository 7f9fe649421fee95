#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"

namespace postfx {

enum class Metric { kPixels, kPixelmatch, kFlip, kSsim, kPsnr };

std::string_view name_of(Metric metric);

/// How many pixels may fail.
struct Allowance {
  double amount = 0;
  bool percent = false;

  /// Rounded down.
  [[nodiscard]] std::int64_t of(std::int64_t pixels) const;
};

/// When two pictures count as the same. By default, only when every sample is.
struct Criteria {
  double tolerance = 0;  ///< In levels of 255, whatever the depth.
  Allowance allow;
  std::optional<double> max_error;  ///< What no pixel may pass, allowed or not.
  Metric metric = Metric::kPixels;
  std::optional<double> threshold;
  std::vector<Rect> ignore;
  std::shared_ptr<const Image> ignore_mask;  ///< Ignores where it is neither black nor clear.

  /// The threshold, or the metric's default.
  [[nodiscard]] double metric_threshold() const;

  /// Sets one of `kKeys` from text as it is typed on the command line, adding to `ignore`. Throws a
  /// message that says what the value must be.
  void set(std::string_view key, const std::string& text);
  /// Refuses settings that contradict each other.
  void check() const;

  static constexpr std::array kKeys = {"tolerance", "allow",  "max-error",  "metric",
                                       "threshold", "ignore", "ignore-mask"};
};

}  // namespace postfx
