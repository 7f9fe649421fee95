#include "import/mpv/frame.h"

#include "glsl/embedded.h"
#include "import/host.h"
#include "import/mpv/hook_draw.h"

namespace postfx::mpv {
namespace {

constexpr double kLanczosSupport = 3;

/// Planes and features are not colours, so the planner must leave them as they are.
constexpr Space kAsTheyCome{Space::Curve::kAny};

const Unit& stages_unit() {
  static const Unit kUnit = [] {
    Unit unit;
    glsl::append_library(unit.code, "lanczos.glsl");
    glsl::append_library(unit.code, "mpv/stages.glsl");
    unit.outline = glsl::outline(unit.code.text());
    return unit;
  }();
  return kUnit;
}

Numbers numbers_of(const UserShader& shader, const Use& use) {
  Numbers numbers;
  for (const Setting& setting : shader.settings) {
    const Parameter& parameter = setting.parameter;
    numbers[parameter.name] = setting_value(parameter.name, use);
    for (std::size_t index = 0; index < parameter.choices.size(); ++index)
      numbers[parameter.choices[index]] = static_cast<double>(index);
  }
  return numbers;
}

class FrameBuilder {
 public:
  FrameBuilder(const UserShader& shader, const Use& use)
      : shader_(shader),
        use_(use),
        graph_(use.graph),
        schedule_(make_schedule(shader, numbers_of(shader, use), use.input_size(),
                                graph_.conditions().viewport)),
        unit_(graph_.units.size()) {
    graph_.units.push_back(stages_unit());
  }

  PassId build() {
    for (const Step& step : schedule_.steps)
      passes_.push_back(std::visit([&](const auto& work) { return add(step, work); }, step.work));
    const PassId colour = passes_[schedule_.colour];
    if (!schedule_.alpha) return with_input_alpha(use_, colour);
    return graph_.add({.label = "hooked alpha",
                       .operation = PointOp{{unit_, "with_alpha"}},
                       .inputs = {colour, passes_[*schedule_.alpha]},
                       .alpha = Adds::kMaybe});
  }

 private:
  [[nodiscard]] bool is_last(const Step& step) const {
    return &step == &schedule_.steps[schedule_.colour];
  }

  /// The input as a player would have it: opaque, encoded, and within the range of its file.
  PassId add(const Step& /*step*/, std::monostate /*input*/) {
    const Description& source = graph_.conditions().source;
    if (use_.input == PassGraph::kSource && !source.alpha && source.encoding == Encoding{})
      return use_.input;
    return graph_.add(
        {.label = "as video",
         .operation = PointOp{{unit_, is_floating(source.depth) ? "opaque" : "clipped"}},
         .inputs = {use_.input},
         .opaque = true});
  }

  PassId add(const Step& step, const Conversion& conversion) {
    std::vector<PassId> inputs;
    inputs.reserve(conversion.inputs.size());
    for (const StepId input : conversion.inputs) inputs.push_back(passes_[input]);
    if (conversion.function == "alpha_of") inputs = {use_.input};
    return graph_.add({.label = conversion.function,
                       .operation = PointOp{{unit_, conversion.function}},
                       .inputs = inputs,
                       .colour = Adds::kMaybe,
                       .opaque = is_last(step)});
  }

  PassId add(const Step& step, const Scaling& scaling) {
    const Step& from = schedule_.steps[scaling.input];
    PassId picture = passes_[scaling.input];
    for (const Axis axis : {Axis::kY, Axis::kX}) {
      const auto side = axis == Axis::kX ? &Size::width : &Size::height;
      const std::size_t index = axis == Axis::kX ? 0 : 1;
      const double start =
          from.offset.at(index) / from.size.*side - step.offset.at(index) / step.size.*side;
      if (start == 0 && from.size.*side == step.size.*side) continue;
      picture = graph_.add(
          {.label = "scaler",
           .operation =
               ResampleOp{
                   {unit_, "scaler_weight"}, axis, step.size.*side, start, 1, kLanczosSupport},
           .inputs = {picture},
           .opaque = is_last(step)});
    }
    return picture;
  }

  PassId add(const Step& step, const HookRun& run) {
    // Half floats, the players' own choice, cannot hold every level of a deeper picture.
    const bool is_shown = is_last(step) && !run.hook->compute;
    const bool is_deep = graph_.conditions().source.depth != Depth::kUint8;
    const TexelFormat format =
        is_shown ? display_format(use_)
                 : TexelFormat{is_deep ? TexelFormat::Sample::kFloat : TexelFormat::Sample::kHalf};
    std::vector<PassId> inputs;
    inputs.reserve(run.pictures.size());
    for (const auto& [name, id] : run.pictures) inputs.push_back(passes_[id]);
    return graph_.add(
        {.label = run.hook->label,
         .operation = DrawOp{step.size, format, {hook_draw(shader_, schedule_, step, use_)}},
         .inputs = inputs,
         .space = kAsTheyCome,
         .opaque = is_shown});
  }

  const UserShader& shader_;
  const Use& use_;
  PassGraph& graph_;
  Schedule schedule_;
  std::size_t unit_;
  std::vector<PassId> passes_;  ///< One for each step.
};

}  // namespace

PassId add_frame(const UserShader& shader, const Use& use) {
  return FrameBuilder(shader, use).build();
}

}  // namespace postfx::mpv
