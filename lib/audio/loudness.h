#pragma once

#include <vector>

#include "base/files.h"

namespace postfx {

/// How loud a sound file is at each moment.
struct Loudness {
  /// Of any format that libsndfile reads.
  static Loudness read(const Path& file);

  /// The root mean square over all channels, from 0 to 1. Outside the sound there is silence.
  [[nodiscard]] double level(double from, double seconds) const;

  double blocks_per_second = 0;
  /// The sum of the mean squares of all blocks before each.
  std::vector<double> energy_before = {0};
};

/// What the module exports as `postfx_sound`. Its errors do not name the file.
using SoundReader = Loudness (*)(const Path& file);

}  // namespace postfx
