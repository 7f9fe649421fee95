#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "batch/recipe.h"

namespace postfx {

/// Makes a recipe's plans, from any number of threads. It remembers the last few that do not depend
/// on the time, since a stream or a camera's folder has few kinds of picture.
class Planner {
 public:
  explicit Planner(const Recipe& recipe) : recipe_(recipe) {}

  /// What a plan depends on, besides the recipe and the time.
  struct Request {
    Description source;
    Description target;
    std::optional<ToneCurve> curve;
    double shrunk = 1;  ///< The source's pixels are this many times fewer, each way, than it says.

    auto operator<=>(const Request&) const = default;
  };

  std::shared_ptr<const Plan> plan(const Request& request, const Moment& moment);

  /// By how much the passes first shrink a source of this size, on its stored values.
  [[nodiscard]] double first_shrink(Size source) const;

 private:
  using Key = std::pair<Request, std::optional<Moment>>;

  const Recipe& recipe_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Plan>> plans_;
};

}  // namespace postfx
