#include <algorithm>
#include <map>

#include "plan/gaussian.h"
#include "plan/stages.h"

namespace postfx {
namespace {

/// Which passes the output depends on.
std::vector<bool> live_passes(const PassGraph& graph) {
  std::vector<bool> live(graph.passes.size());
  live[graph.output] = true;
  for (PassId id = graph.output; id > 0; --id) {
    if (!live[id]) continue;
    for (const PassId input : graph.passes[id].inputs) live[input] = true;
  }
  return live;
}

/// A pass that would give its input back.
bool changes_nothing(const Operation& operation) {
  if (const auto* gaussian = std::get_if<GaussianOp>(&operation)) return gaussian->sigma == 0;
  if (const auto* mean = std::get_if<MeanOp>(&operation)) return mean->radius == 0;
  if (const auto* reduce = std::get_if<ReduceOp>(&operation)) return reduce->factor == 1;
  return false;
}

/// A result, with what is known of its numbers.
struct Result {
  PassId step = 0;
  Encoding encoding;
  Adds colour = Adds::kNo;
  Adds alpha = Adds::kNo;
};

class Lowering {
 public:
  Lowering(const Description& target, const PlanOptions& options, Plan& plan)
      : target_(target), options_(options), plan_(plan) {}

  Result source(bool processed) {
    const Description& source = plan_.source;
    plan_.steps.push_back({"source", SourceOp{}, {}, !source.alpha});
    const Result result{0, source.encoding, source.grey ? Adds::kNo : Adds::kYes,
                        source.alpha ? Adds::kYes : Adds::kNo};
    return processed && is_floating(source.depth) ? call("finite", "pf_finite", result) : result;
  }

  Result add(const Pass& pass, const std::vector<Result>& inputs) {
    if (changes_nothing(pass.operation)) return inputs.front();
    const bool linear = pass.space.curve == Space::Curve::kLinear ||
                        (pass.space.curve == Space::Curve::kMix && options_.mix_linear);
    Result result{0, {linear, pass.space.premultiplied}, pass.colour, pass.alpha};
    Step step{pass.label, pass.operation, {}};
    for (const Result& input : inputs) {
      step.inputs.push_back(convert(input, result.encoding).step);
      result.colour = std::max(result.colour, input.colour);
      result.alpha = std::max(result.alpha, input.alpha);
    }
    step.opaque = result.alpha == Adds::kNo;
    if (std::holds_alternative<GaussianOp>(pass.operation)) {
      append_gaussian(step, plan_.steps);
    } else {
      plan_.steps.push_back(std::move(step));
    }
    result.step = plan_.steps.size() - 1;
    return result;
  }

  void finish(Result result) {
    if (result.alpha != Adds::kNo && !target_.alpha) result = flatten(result);
    result = convert(result, target_.encoding);
    const bool converted = bytes_per_pixel(target_.depth) != bytes_per_pixel(plan_.source.depth);
    if (result.step + 1 != plan_.steps.size() || (result.step == 0 && converted)) {
      call("copy", "pf_copy", result);
    }
    plan_.result = target_;
    plan_.result.grey = result.colour == Adds::kNo;
    plan_.result.alpha = result.alpha != Adds::kNo;
    plan_.examine_grey = result.colour == Adds::kMaybe;
    plan_.examine_alpha = result.alpha == Adds::kMaybe;
  }

 private:
  /// Applies a function of shaders/lib/colour.glsl, once for all that want it of one result.
  Result call(const std::string& label, const std::string& function, Result input,
              const std::vector<double>& constants = {}) {
    const auto [entry, is_new] = calls_.try_emplace({input.step, function}, plan_.steps.size());
    if (is_new) {
      plan_.steps.push_back({label,
                             PointOp::from_library(function, constants),
                             {input.step},
                             input.alpha == Adds::kNo});
    }
    input.step = entry->second;
    return input;
  }

  Result convert(Result result, Encoding wanted) {
    const bool opaque = result.alpha == Adds::kNo;
    const Encoding given = result.encoding;
    const bool same_curve = given.linear == wanted.linear;
    if (!opaque && given.premultiplied && !(same_curve && wanted.premultiplied)) {
      result = call("unpremultiply", "pf_unpremultiply", result);
    }
    if (!same_curve) {
      const std::string function = wanted.linear ? "pf_decode" : "pf_encode";
      result = call(wanted.linear ? "to linear" : "to encoded",
                    target_.depth == Depth::kUint8 ? function + "_quickly" : function, result);
    }
    if (!opaque && wanted.premultiplied && !(same_curve && given.premultiplied)) {
      // In a file that came premultiplied, colour under zero alpha is light, such as a flame.
      const bool keeps_light = plan_.source.alpha && plan_.source.encoding.premultiplied;
      result = call("premultiply", keeps_light ? "pf_premultiply_keeping_light" : "pf_premultiply",
                    result);
    }
    result.encoding = wanted;
    return result;
  }

  /// On encoded values, so that the result is what a browser shows on that background.
  Result flatten(Result result) {
    const auto [red, green, blue] = options_.background;
    result = convert(result, {.linear = false, .premultiplied = true});
    result.alpha = Adds::kNo;
    if (red != green || green != blue) result.colour = Adds::kYes;
    return call("flatten", "pf_flatten", result, {red, green, blue});
  }

  const Description& target_;
  const PlanOptions& options_;
  Plan& plan_;
  std::map<std::pair<PassId, std::string>, PassId> calls_;
};

}  // namespace

void lower(const PassGraph& graph, const Description& target, const PlanOptions& options,
           Plan& plan) {
  const std::vector<bool> live = live_passes(graph);
  Lowering lowering(target, options, plan);
  std::vector<Result> results(graph.passes.size());
  results[PassGraph::kSource] = lowering.source(graph.output != PassGraph::kSource ||
                                                target.encoding != plan.source.encoding);
  for (PassId id = 1; id < graph.passes.size(); ++id) {
    if (!live[id]) continue;
    std::vector<Result> inputs;
    for (const PassId input : graph.passes[id].inputs) inputs.push_back(results[input]);
    results[id] = lowering.add(graph.passes[id], inputs);
  }
  lowering.finish(results[graph.output]);
}

}  // namespace postfx
