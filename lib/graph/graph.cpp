#include "graph/graph.h"

#include <fmt/format.h>

#include "base/text.h"

namespace postfx {
namespace {

/// Past what any chain of effects needs; pipeline files that use each other can multiply.
constexpr std::size_t kMostPasses = 20'000;

Pass picture_pass(const std::string& label, PictureOp picture) {
  const Description& pixels = picture.description;
  return {.label = label,
          .operation = picture,
          .space = {pixels.encoding.linear ? Space::Curve::kLinear : Space::Curve::kEncoded,
                    pixels.encoding.premultiplied},
          .colour = pixels.grey ? Adds::kNo : Adds::kYes,
          .alpha = pixels.alpha ? Adds::kYes : Adds::kNo};
}

}  // namespace

Pass recalled(const std::string& key, const Pass& like, const Space& space) {
  return {
      "previous", RecallOp{key, like.extent.bounds.size(), {}}, {},
      space,      std::max(like.colour, Adds::kMaybe),          std::max(like.alpha, Adds::kMaybe)};
}

PassGraph::PassGraph(const Conditions& conditions) : conditions_(conditions) {
  add(picture_pass("source", {conditions.source}));
}

PassId PassGraph::add(Pass pass) {
  if (passes_.size() > kMostPasses)
    throw Error::fatal(fmt::format("the pipeline is over the limit of {} steps", kMostPasses));
  pass.extent = extent_of(pass.operation,
                          pass.inputs.empty() ? Extent{} : passes_.at(pass.inputs.front()).extent);
  for (std::size_t i = 0; i < pass.inputs.size(); ++i) {
    const Pass& input = passes_.at(pass.inputs[i]);
    if (std::holds_alternative<PointOp>(pass.operation) &&
        i + lookup_count(pass.operation) < pass.inputs.size() &&
        input.extent.bounds != pass.extent.bounds) {
      throw Error(fmt::format("the inputs of {} differ in size: {} and {}", pass.label,
                              to_string(pass.extent.bounds.size()),
                              to_string(input.extent.bounds.size())));
    }
    if (input.is_data && !pass.is_data) continue;
    pass.colour = std::max(pass.colour, input.colour);
    pass.alpha = std::max(pass.alpha, input.alpha);
  }
  if (std::holds_alternative<DrawOp>(pass.operation)) {
    pass.colour = std::max(pass.colour, Adds::kMaybe);
    pass.alpha = std::max(pass.alpha, Adds::kMaybe);
  }
  if (pass.opaque) pass.alpha = Adds::kNo;
  passes_.push_back(std::move(pass));
  return passes_.size() - 1;
}

PassId PassGraph::add_picture(const std::string& label, std::shared_ptr<const Image> image,
                              bool is_data) {
  const Description description = image->description();
  Pass pass = picture_pass(label, {description, 1, std::move(image)});
  pass.is_data = is_data;
  return add(std::move(pass));
}

double PassGraph::source_surplus() const {
  std::vector<int> readers(passes_.size());
  ++readers[output];
  for (const Memory& memory : memories) ++readers[memory.pass];
  for (const Pass& pass : passes_) {
    for (const PassId input : pass.inputs) ++readers[input];
  }
  // A reduction, and then a resampling along each axis.
  if (passes_.size() < 4 || !std::holds_alternative<ReduceOp>(passes_[1].operation)) return 1;
  std::map<Axis, double> steps;
  for (PassId id = 1; id < 4; ++id) {
    const Pass& pass = passes_[id];
    if (pass.inputs != std::vector{id - 1} || readers[id - 1] != 1 || is_linear(pass.space))
      return 1;
    const auto* resample = std::get_if<ResampleOp>(&pass.operation);
    if (resample != nullptr)
      steps[resample->axis] = sweep_of(*resample, passes_[kSource].extent).unit;
  }
  return steps.size() == 2 ? std::min(steps[Axis::kX], steps[Axis::kY]) : 1;
}

void PassGraph::shrink_source(double factor) {
  if (factor == 1) return;
  std::get<PictureOp>(passes_[kSource].operation).shrunk = factor;
  int& cell = std::get<ReduceOp>(passes_[1].operation).factor;
  cell = std::max(1, static_cast<int>(cell / factor));
}

bool PassGraph::is_linear(const Space& space) const {
  return space.curve == Space::Curve::kLinear ||
         (space.curve == Space::Curve::kMix && conditions_.mix_linear);
}

const Moment& PassGraph::moment() {
  animated_ = true;
  return conditions_.moment;
}

}  // namespace postfx
