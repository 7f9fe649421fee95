#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "batch/planner.h"
#include "render/renderer.h"

namespace postfx {

/// One decoded picture on its way through a recipe, frame by frame.
class Shot {
 public:
  /// The frames are for a file of the format `to`. `first` is the first one's place in its
  /// sequence.
  Shot(Picture picture, const Format& to, const Recipe& recipe, Planner& planner,
       Renderer::Sequence& sequence, std::size_t first = 0);

  [[nodiscard]] std::size_t count() const { return count_; }
  /// Whether it has more frames than the input had.
  [[nodiscard]] bool is_generated() const { return count_ > sources_.size(); }
  /// The result's metadata and settings, with no frames.
  [[nodiscard]] const Picture& shell() const { return shell_; }

  /// Each frame is asked for once, from any thread; in order if the pipeline remembers.
  Frame frame(std::size_t index);
  /// All of them, within the recipe's limits.
  Picture whole();

  /// What the user should know of the frames so far, if anything.
  [[nodiscard]] std::string note() const;

 private:
  struct Source {
    std::shared_ptr<Image> image;
    double seconds = 0;
  };

  void settle_colour(Picture& picture);
  std::shared_ptr<const Plan> plan_for(Description source, const Moment& moment);
  [[nodiscard]] double seconds_of(std::size_t index) const;
  [[nodiscard]] Moment moment_at(std::size_t number, double time, double delta) const;

  const Format& to_;
  const Recipe& recipe_;
  Planner& planner_;
  Renderer::Sequence& sequence_;
  std::size_t first_;
  Picture::Shrink shrink_;
  std::size_t count_;
  Picture shell_;
  std::vector<Source> sources_;
  std::vector<double> starts_;  ///< Of each frame, in seconds from the first.
  std::optional<ToneCurve> curve_;
  std::atomic<std::size_t> not_finite_ = 0;
};

}  // namespace postfx
