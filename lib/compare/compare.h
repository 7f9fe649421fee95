#pragma once

#include <optional>
#include <string>

#include "compare/criteria.h"
#include "compare/pixels.h"
#include "image/picture.h"

namespace postfx {

struct Measures {
  PixelDifferences pixels;
  double psnr = 0;              ///< In dB; infinite for equal pictures.
  std::optional<double> score;  ///< Of the metric, where one was chosen.
  std::optional<std::int64_t> antialiased;
};

struct Comparison {
  std::string failure;    ///< How many pixels differ, by how much and where. Empty if they pass.
  std::size_t frame = 0;  ///< Which frame the rest is about: the first that fails, else the worst.
  /// Neither is there if the pictures cannot be laid over each other.
  std::optional<Measures> measures;
  std::optional<Marks> marks;
};

/// Every frame must pass, and the frames' number and timing must be the same.
Comparison compare(const Picture& expected, const Picture& actual, const Criteria& criteria,
                   int threads = 1);

}  // namespace postfx
