#include <algorithm>
#include <set>
#include <span>

#include "plan/heads.h"
#include "plan/resample.h"
#include "plan/stages.h"

namespace postfx {
namespace {

/// Every GL 4.5 driver gives a compute shader this many textures.
constexpr std::size_t kMostInputs = 16;
/// Each step is written out once for every pixel of a block, and compile time grows with that.
constexpr std::size_t kMostSteps = 24;

/// A place where a step's result is needed.
struct Need {
  std::size_t kernel;
  bool feeds_head;

  auto operator<=>(const Need&) const = default;
};

/// Walks from the result to the source. Each step either joins the kernels that need it, or is
/// stored and so starts a kernel of its own.
class Fusion {
 public:
  Fusion(const std::vector<Unit>& units, Plan& plan)
      : units_(units),
        plan_(plan),
        uses_(plan.steps.size()),
        chain_(plan.steps.size()),
        must_store_(plan.steps.size()) {
    // Point steps straight off a picture are cheaper to repeat than to store as floats.
    constexpr std::size_t kLongestRepeated = 8;
    for (PassId id = 0; id < plan.steps.size(); ++id) {
      const Step& step = plan.steps[id];
      must_store_[id] = step.storage.has_value();
      if (step.is_leaf()) chain_[id] = 0;
      if (!is_light_point(step) || step.inputs.size() != 1 || step.storage) continue;
      const std::optional<std::size_t> before = chain_[step.inputs.front()];
      if (before && *before < kLongestRepeated) chain_[id] = *before + 1;
    }
  }

  void run(bool enabled) {
    for (PassId id = plan_.steps.size(); id-- > 0;) {
      if (plan_.steps[id].is_leaf()) {
        for (const Need use : uses_[id]) read(id, use);
      } else if (must_store_[id] || !uses_[id].empty()) {
        if (!enabled || must_store_[id] || !can_join(id)) store(id);
        for (const Need use : uses_[id]) join(id, use);
      }
    }
    std::ranges::reverse(plan_.kernels);
    for (Kernel& kernel : plan_.kernels) {
      std::ranges::reverse(kernel.steps);
      for (const PassId step : kernel.steps)
        kernel.label += (kernel.label.empty() ? "" : " > ") + plan_.steps[step].label;
      std::ranges::sort(kernel.inputs);
      kernel.block =
          kernel.head ? head_shape(plan_.steps[*kernel.head], units_).block : kPointBlock;
    }
  }

 private:
  [[nodiscard]] bool is_light_point(const Step& step) const {
    const auto* point = std::get_if<PointOp>(&step.operation);
    return point != nullptr && !runs_alone(point->function, units_);
  }

  static bool is_enlarge(const Step& step) {
    return std::holds_alternative<EnlargeOp>(step.operation);
  }

  [[nodiscard]] bool can_join(PassId id, Need use) const {
    const Step& step = plan_.steps[id];
    const Kernel& kernel = plan_.kernels[use.kernel];
    if (kernel.steps.size() >= kMostSteps ||
        reads_[use.kernel] + step.inputs.size() - 1 > kMostInputs) {
      return false;
    }
    if (use.feeds_head) {
      if (!kernel.head) return false;
      const Step& head = plan_.steps[*kernel.head];
      if (!is_light_point(step)) return head.inputs.front() == id && resample_together(step, head);
      const Feed feed = head_shape(head, units_).feed;
      return feed == Feed::kAnyPoints || (feed == Feed::kCheapPoints && chain_[id]);
    }
    if (is_light_point(step)) return true;
    // An enlargement needs the square block that only a kernel with no head has.
    const auto enlarges = [&](PassId other) { return is_enlarge(plan_.steps[other]); };
    return !kernel.head && (is_enlarge(step) || std::ranges::none_of(kernel.steps, enlarges));
  }

  [[nodiscard]] bool can_join(PassId id) const {
    const std::set<Need>& uses = uses_[id];
    return uses.size() <= (chain_[id] ? 2U : 1U) &&
           std::ranges::all_of(uses, [&](Need use) { return can_join(id, use); });
  }

  void read(PassId id, Need use) {
    std::vector<PassId>& inputs = plan_.kernels[use.kernel].inputs;
    if (std::ranges::count(inputs, id) == 0) inputs.push_back(id);
  }

  void store(PassId id) {
    for (const Need use : uses_[id]) read(id, use);
    uses_[id] = {{plan_.kernels.size(), false}};
    plan_.kernels.emplace_back().output = id;
    reads_.push_back(1);
  }

  void join(PassId id, Need use) {
    const Step& step = plan_.steps[id];
    Kernel& kernel = plan_.kernels[use.kernel];
    if (std::ranges::count(kernel.steps, id) == 0) kernel.steps.push_back(id);
    reads_[use.kernel] += step.inputs.size() - 1;
    const bool is_head = !is_light_point(step) && !is_enlarge(step);
    if (is_head) (kernel.head ? kernel.before_head : kernel.head) = id;
    const std::size_t read_anywhere =
        step.is_draw() ? step.inputs.size() : lookup_count(step.operation);
    for (const PassId input : std::span(step.inputs).last(read_anywhere)) must_store_[input] = true;
    for (const PassId input : step.inputs) {
      // With no head, "feeds" makes the input of an enlargement a stored one.
      uses_[input].insert({use.kernel, use.feeds_head || !is_light_point(step)});
    }
  }

  const std::vector<Unit>& units_;
  Plan& plan_;
  std::vector<std::set<Need>> uses_;
  /// For a step that only point steps part from a picture: how many.
  std::vector<std::optional<std::size_t>> chain_;
  std::vector<bool> must_store_;
  /// For each kernel, the most textures that it could come to read.
  std::vector<std::size_t> reads_;
};

}  // namespace

void fuse(const std::vector<Unit>& units, bool enabled, Plan& plan) {
  Fusion(units, plan).run(enabled);
}

}  // namespace postfx
