#include <algorithm>
#include <map>

#include "base/overloaded.h"
#include "plan/gaussian.h"
#include "plan/stages.h"

namespace postfx {
namespace {

/// Which passes the output, or the next frame, depends on.
std::vector<bool> live_passes(const PassGraph& graph) {
  std::vector<bool> live(graph.passes().size());
  live[PassGraph::kSource] = live[graph.output] = true;
  for (const Memory& memory : graph.memories) live[memory.pass] = true;
  for (PassId id = live.size() - 1; id > 0; --id) {
    if (!live[id]) continue;
    for (const PassId input : graph.passes()[id].inputs) live[input] = true;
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

std::optional<TexelFormat> own_storage(const Operation& operation) {
  using Storage = std::optional<TexelFormat>;
  return std::visit(Overloaded{[](const PictureOp& op) -> Storage {
                                 return TexelFormat::of(op.description.depth);
                               },
                               [](const RecallOp& op) -> Storage { return op.format; },
                               [](const DrawOp& op) -> Storage { return op.format; },
                               [](const auto&) { return Storage{}; }},
                    operation);
}

/// How a result's numbers are to be read.
struct Form {
  Encoding encoding;
  bool bottom_up = false;
};

struct Result {
  PassId step = 0;
  Form form;
  Size size;
  Adds colour = Adds::kNo;
  Adds alpha = Adds::kNo;
  bool is_data = false;
};

class Lowering {
 public:
  Lowering(const PassGraph& graph, const Description& target, const PlanOptions& options,
           Plan& plan)
      : graph_(graph), target_(target), options_(options), plan_(plan) {}

  Result add(const Pass& pass, const std::vector<Result>& inputs) {
    if (changes_nothing(pass.operation)) return inputs.front();
    const bool any = pass.space.curve == Space::Curve::kAny && !inputs.empty();
    const Form form = any ? Form{inputs.front().form.encoding} : form_of(pass.space);
    // A foreign shader gets what a file would have given its host: levels from 0 to 1.
    const bool clips = std::holds_alternative<DrawOp>(pass.operation) &&
                       pass.space.curve == Space::Curve::kEncoded &&
                       !is_floating(plan_.source.depth);
    Step step{pass.label, pass.operation, {}, pass.alpha == Adds::kNo, own_storage(pass.operation)};
    for (Result input : inputs) {
      input = convert(input, form);
      if (clips && !plan_.steps[input.step].storage)
        input = stored(input, TexelFormat::of(plan_.source.depth));
      step.inputs.push_back(input.step);
    }
    if (std::holds_alternative<GaussianOp>(pass.operation)) {
      append_gaussian(step, plan_.steps);
    } else {
      plan_.steps.push_back(std::move(step));
    }
    const Result result{plan_.steps.size() - 1,
                        form,
                        pass.extent.bounds.size(),
                        pass.colour,
                        pass.alpha,
                        pass.is_data};
    return may_be_infinite(pass) ? call("finite", "pf_finite", result) : result;
  }

  void remember(const Memory& memory, Result result) {
    result = convert(result, form_of(memory.space));
    if (plan_.steps[result.step].storage != memory.format) result = stored(result, memory.format);
    plan_.memories[memory.key] = result.step;
  }

  void finish(Result result) {
    result.is_data = false;
    if (result.alpha != Adds::kNo && !target_.alpha) result = flatten(result);
    result = convert(result, {target_.encoding});
    const TexelFormat format = TexelFormat::of(target_.depth);
    Step& last = plan_.steps.back();
    const bool is_last =
        result.step + 1 == plan_.steps.size() && (result.step == 0 || !last.is_leaf());
    if (is_last && last.storage.value_or(format) == format) {
      last.storage = format;
    } else {
      calls_.clear();  // an earlier copy would not be the last step
      stored(result, format);
    }
    plan_.result = target_;
    plan_.result.grey = result.colour == Adds::kNo;
    plan_.result.alpha = result.alpha != Adds::kNo;
    plan_.examine_grey = result.colour == Adds::kMaybe;
    plan_.examine_alpha = result.alpha == Adds::kMaybe;
  }

 private:
  [[nodiscard]] Form form_of(const Space& space) const {
    return {{graph_.is_linear(space), space.premultiplied}, space.bottom_up};
  }

  /// With nothing to do, even a NaN stays as it is.
  [[nodiscard]] bool may_be_infinite(const Pass& pass) const {
    const auto* picture = std::get_if<PictureOp>(&pass.operation);
    return picture != nullptr && is_floating(picture->description.depth) && !pass.is_data &&
           (graph_.output != PassGraph::kSource || target_.encoding != plan_.source.encoding);
  }

  /// Adds a step, once for all that want one of this label from one result.
  Result derive(const std::string& label, Operation operation, Result input,
                std::optional<TexelFormat> storage = {}) {
    const auto [entry, is_new] =
        calls_.try_emplace({input.step, label, storage}, plan_.steps.size());
    if (is_new)
      plan_.steps.push_back(
          {label, std::move(operation), {input.step}, input.alpha == Adds::kNo, storage});
    input.step = entry->second;
    return input;
  }

  /// Applies a function of shaders/lib/colour.glsl.
  Result call(const std::string& label, const std::string& function, Result input,
              const std::vector<double>& constants = {}) {
    return derive(label, PointOp::from_library(function, constants), input);
  }

  Result stored(Result input, TexelFormat format) {
    return derive("copy", PointOp::from_library("pf_copy", {}), input, format);
  }

  Result turned_over(Result input) {
    const Mapping mirror{input.size, {1, 0, 0, 0, -1, static_cast<double>(input.size.height)}};
    return derive("turn over", AreaOp{{std::nullopt, "pf_here"}, 0, mirror}, input);
  }

  Result change_curve(Result result, bool linear) {
    const std::string label = linear ? "to linear" : "to encoded";
    const std::string function = linear ? "pf_decode" : "pf_encode";
    plan_.changes_curve = true;
    if (options_.curve) {
      const auto [g, a, b, c, d, e, f] = *options_.curve;
      // A pure power has no straight segment, and negative values need one to come back through.
      return call(label, function, result, {g, a, b, c > 0 ? c : 1, d, e, f});
    }
    return call(label, target_.depth == Depth::kUint8 ? function + "_quickly" : function, result);
  }

  Result convert(Result result, Form form) {
    if (result.form.bottom_up != form.bottom_up) result = turned_over(result);
    const Encoding given = result.form.encoding;
    const Encoding wanted = form.encoding;
    result.form = form;
    if (result.is_data) return result;
    const bool opaque = result.alpha == Adds::kNo;
    const bool same_curve = given.linear == wanted.linear;
    if (!opaque && given.premultiplied && !(same_curve && wanted.premultiplied)) {
      result = call("unpremultiply", "pf_unpremultiply", result);
    }
    if (!same_curve) result = change_curve(result, wanted.linear);
    if (!opaque && wanted.premultiplied && !(same_curve && given.premultiplied)) {
      // In a file that came premultiplied, colour under zero alpha is light, such as a flame.
      const bool keeps_light = plan_.source.alpha && plan_.source.encoding.premultiplied;
      result = call("premultiply", keeps_light ? "pf_premultiply_keeping_light" : "pf_premultiply",
                    result);
    }
    return result;
  }

  /// On encoded values, so that the result is what a browser shows on that background.
  Result flatten(Result result) {
    const auto [red, green, blue] = options_.background;
    result = convert(result, {{.linear = false, .premultiplied = true}});
    result.alpha = Adds::kNo;
    if (red != green || green != blue) result.colour = Adds::kYes;
    return call("flatten", "pf_flatten", result, {red, green, blue});
  }

  const PassGraph& graph_;
  const Description& target_;
  const PlanOptions& options_;
  Plan& plan_;
  std::map<std::tuple<PassId, std::string, std::optional<TexelFormat>>, PassId> calls_;
};

}  // namespace

void lower(const PassGraph& graph, const Description& target, const PlanOptions& options,
           Plan& plan) {
  const std::vector<bool> live = live_passes(graph);
  Lowering lowering(graph, target, options, plan);
  std::vector<Result> results(live.size());
  for (PassId id = 0; id < live.size(); ++id) {
    if (!live[id]) continue;
    std::vector<Result> inputs;
    for (const PassId input : graph.passes()[id].inputs) inputs.push_back(results[input]);
    results[id] = lowering.add(graph.passes()[id], inputs);
  }
  for (const Memory& memory : graph.memories) lowering.remember(memory, results[memory.pass]);
  lowering.finish(results[graph.output]);
}

}  // namespace postfx
