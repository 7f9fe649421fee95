#include "batch/planner.h"

namespace postfx {

std::shared_ptr<const Plan> Planner::plan(const Description& source, const Description& target,
                                          const std::optional<ToneCurve>& curve,
                                          const Moment& moment) {
  constexpr std::size_t kMostPlans = 16;
  const Key always{source, target, curve, std::nullopt};
  const Key now{source, target, curve, moment};
  std::unique_lock lock(mutex_);
  for (const Key& key : {always, now}) {
    if (const auto found = plans_.find(key); found != plans_.end()) return found->second;
  }
  lock.unlock();
  const PassGraph graph = recipe_.pipeline.graph(recipe_.conditions(source, moment));
  PlanOptions options = recipe_.planning;
  options.curve = curve;
  auto plan = std::make_shared<const Plan>(make_plan(graph, target, options));
  lock.lock();
  if (plans_.size() >= kMostPlans) plans_.clear();
  return plans_[graph.is_animated() ? now : always] = std::move(plan);
}

}  // namespace postfx
