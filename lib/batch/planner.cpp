#include "batch/planner.h"

namespace postfx {

double Planner::first_shrink(Size source) const {
  if (recipe_.mix_linear) return 1;
  const PassGraph graph = recipe_.pipeline.graph(recipe_.conditions({.size = source}, {}));
  return graph.is_animated() ? 1 : graph.source_surplus();
}

std::shared_ptr<const Plan> Planner::plan(const Request& request, const Moment& moment) {
  constexpr std::size_t kMostPlans = 16;
  const Key always{request, std::nullopt};
  const Key now{request, moment};
  std::unique_lock lock(mutex_);
  for (const Key& key : {always, now}) {
    if (const auto found = plans_.find(key); found != plans_.end()) return found->second;
  }
  lock.unlock();
  PassGraph graph = recipe_.pipeline.graph(recipe_.conditions(request.source, moment));
  graph.shrink_source(request.shrunk);
  PlanOptions options = recipe_.planning;
  options.curve = request.curve;
  auto plan = std::make_shared<const Plan>(make_plan(graph, request.target, options));
  lock.lock();
  if (plans_.size() >= kMostPlans) plans_.clear();
  return plans_[graph.is_animated() ? now : always] = std::move(plan);
}

}  // namespace postfx
