#pragma once

#include <map>
#include <memory>
#include <optional>

#include "audio/loudness.h"
#include "image/codec.h"
#include "pipeline/pipeline.h"
#include "plan/plan.h"

namespace postfx {

/// Time comes from here, never from the wall.
struct Clock {
  static constexpr double kUsualFps = 30;

  double start = 0;
  std::optional<int> frames;  ///< Made of each input; without it, as many as the input has.
  std::optional<double> fps;  ///< Without it, an animation keeps its own timing.
  int warmup = 0;             ///< Frames that are rendered first, and not kept.
  std::shared_ptr<const Loudness> sound;

  [[nodiscard]] double delta() const { return 1 / fps.value_or(kUsualFps); }
};

/// What is done to every picture.
struct Recipe {
  Pipeline pipeline;
  PlanOptions planning;
  Clock clock;
  int seed = 0;
  bool mix_linear = true;
  /// Of the canvas where there is no input, and of a foreign shader's viewport.
  std::optional<Size> size;
  std::optional<Depth> depth;
  std::optional<int> quality;
  bool strip = false;
  Limits limits;
  /// The options that were set from text, and the files that those name.
  std::map<std::string, std::string> settings;
  std::set<Path> option_files;

  [[nodiscard]] Conditions conditions(const Description& source, const Moment& moment) const {
    return {source, moment, size, seed, mix_linear};
  }
  /// All that it reads besides the inputs.
  [[nodiscard]] std::set<Path> files() const;
};

/// The recipe's canvas: opaque black.
Picture blank_picture(const Recipe& recipe);

}  // namespace postfx
