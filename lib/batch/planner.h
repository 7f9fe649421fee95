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

  std::shared_ptr<const Plan> plan(const Description& source, const Description& target,
                                   const std::optional<ToneCurve>& curve, const Moment& moment);

 private:
  using Key = std::tuple<Description, Description, std::optional<ToneCurve>, std::optional<Moment>>;

  const Recipe& recipe_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Plan>> plans_;
};

}  // namespace postfx
