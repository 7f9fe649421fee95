#include "import/mpv/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace postfx::mpv {
namespace {

constexpr float kLongestSide = 1 << 24;  // past any device, and within an int

bool is_resizable(const std::string& stage) {
  static const glsl::Names kStages = {"RGB", "LUMA", "CHROMA", "ALPHA", "NATIVE", "MAIN"};
  return kStages.contains(stage);
}

Offset stretched(const Step& step, Size size) {
  return {step.offset[0] * size.width / step.size.width,
          step.offset[1] * size.height / step.size.height};
}

class Walk {
 public:
  Walk(const UserShader& shader, const Numbers& numbers, Size input, Size target)
      : shader_(shader), numbers_(numbers), schedule_{{{{}, input}}, target} {}

  Schedule run(bool halves_chroma) {
    StepId picture = fire("RGB", 0);
    if (wants("LUMA") || wants("CHROMA") || wants("CHROMA_SCALED")) {
      picture = convert("to_rgb", {fire("NATIVE", through_planes(picture, halves_chroma))});
    } else {
      through_alpha(picture);
      picture = fire("NATIVE", picture);
    }
    picture = through_scaler(fire("MAIN", picture));
    for (const char* stage : {"SCALED", "PREOUTPUT", "OUTPUT"}) picture = fire(stage, picture);
    schedule_.colour = scale(picture, schedule_.target, {});
    if (schedule_.alpha) schedule_.alpha = scale(*schedule_.alpha, schedule_.target, {});
    return std::move(schedule_);
  }

 private:
  [[nodiscard]] bool wants(std::string_view name) const { return shader_.textures.contains(name); }
  [[nodiscard]] Size size_of(StepId id) const { return schedule_.steps[id].size; }
  [[nodiscard]] Offset offset_of(StepId id) const { return schedule_.steps[id].offset; }

  StepId add(Step step) {
    schedule_.steps.push_back(std::move(step));
    return schedule_.steps.size() - 1;
  }

  StepId convert(const std::string& function, const std::vector<StepId>& inputs) {
    return add({Conversion{function, inputs}, size_of(inputs[0]), offset_of(inputs[0])});
  }

  StepId scale(StepId input, Size size, Offset offset) {
    if (size_of(input) == size && offset_of(input) == offset) return input;
    return add({Scaling{input}, size, offset});
  }

  /// Runs the alpha plane's stages, if the shader has a use for them.
  void through_alpha(StepId reference) {
    if (!wants("ALPHA") && !wants("ALPHA_SCALED")) return;
    const StepId plane = fire("ALPHA", convert("alpha_of", {0}));
    schedule_.alpha = fire("ALPHA_SCALED", scale(plane, size_of(reference), offset_of(reference)));
  }

  StepId through_planes(StepId picture, bool halves_chroma) {
    StepId luma = named_["LUMA"] = convert("luma_of", {picture});
    StepId chroma = convert("chroma_of", {picture});
    if (halves_chroma) {
      const auto [width, height] = size_of(chroma);
      chroma = scale(chroma, {ceil_div(width, 2), ceil_div(height, 2)}, {});
    }
    named_["CHROMA"] = chroma;
    luma = fire("LUMA", luma);
    chroma = fire("CHROMA", chroma);
    through_alpha(luma);
    chroma = fire("CHROMA_SCALED", scale(chroma, size_of(luma), offset_of(luma)));
    return convert("merged", {luma, chroma});
  }

  StepId through_scaler(StepId picture) {
    const bool sigmoid = wants("SIGMOID");
    const bool linear = sigmoid || wants("LINEAR");
    schedule_.before_scaler = size_of(picture);
    if (linear) picture = fire("LINEAR", convert("to_linear", {picture}));
    if (sigmoid) picture = fire("SIGMOID", convert("to_sigmoid", {picture}));
    picture = fire("POSTKERNEL", scale(fire("PREKERNEL", picture), schedule_.target, {}));
    if (sigmoid) picture = convert("from_sigmoid", {picture});
    return linear ? convert("from_linear", {picture}) : picture;
  }

  StepId fire(const std::string& stage, StepId picture) {
    named_[stage] = picture;
    for (const Hook& hook : shader_.hooks) {
      if (std::ranges::count(hook.stages, stage) > 0) try_hook(hook, stage);
    }
    return named_[stage];
  }

  [[nodiscard]] std::optional<double> value_of(const std::string& term,
                                               const std::string& stage) const {
    if (const auto found = numbers_.find(term); found != numbers_.end()) return found->second;
    const std::string name = term.substr(0, term.size() - 2);
    const auto found = named_.find(name == "HOOKED" ? stage : canonical(name));
    if (name != "OUTPUT" && name != "NATIVE_CROPPED" && found == named_.end()) return std::nullopt;
    const Size size =
        name == "OUTPUT" ? schedule_.target : size_of(name == "NATIVE_CROPPED" ? 0 : found->second);
    return term.ends_with(".w") ? size.width : size.height;
  }

  /// As in the players, a pass that asks for a texture which does not exist is skipped.
  void try_hook(const Hook& hook, const std::string& stage) {
    const Formula::Lookup lookup = [&](const std::string& term) { return value_of(term, stage); };
    if (hook.when.evaluate(lookup).value_or(0) == 0) return;
    HookRun run{&hook, stage, {}};
    for (const std::string& bound : hook.binds) {
      const std::string name = bound == "HOOKED" ? stage : canonical(bound);
      if (shader_.resources.contains(name)) continue;
      if (!named_.contains(name)) return;
      run.pictures[name] = named_[name];
    }
    const auto side = [&](const Formula& formula) {
      const float length = std::round(formula.evaluate(lookup).value_or(0));
      if (length >= 1 && length <= kLongestSide) return static_cast<int>(length);
      throw Error(formula.where, fmt::format("'{}' gives no size that a picture can have",
                                             fmt::join(formula.terms, " ")));
    };
    const Size size{side(hook.width), side(hook.height)};
    const std::string& saved = hook.save.empty() ? stage : hook.save;
    if (saved == stage && !is_resizable(stage) && size != size_of(named_[stage]))
      throw Error(hook.where, fmt::format("a pass cannot change the size of {}", stage));
    Offset offset = hook.aligns ? Offset{} : stretched(schedule_.steps[named_[stage]], size);
    if (saved == stage) offset = {offset[0] + hook.offset[0], offset[1] + hook.offset[1]};
    named_[saved] = add({std::move(run), size, offset});
    ++schedule_.hooks_run;
  }

  const UserShader& shader_;
  const Numbers& numbers_;
  Schedule schedule_;
  std::map<std::string, StepId> named_;
};

/// Chroma keeps its full size, unless the shader has nothing to do but enlarge it.
Schedule walk(const UserShader& shader, const Numbers& numbers, Size input, Size target) {
  Schedule whole = Walk(shader, numbers, input, target).run(false);
  if (whole.hooks_run > 0 || !shader.textures.contains("CHROMA")) return whole;
  return Walk(shader, numbers, input, target).run(true);
}

/// At the plainest scale that runs the most hooks, or at the size that those hooks then make.
Schedule natural_schedule(const UserShader& shader, const Numbers& numbers, Size input) {
  Schedule best = walk(shader, numbers, input, input);
  for (const double scale : {2.0, 3.0, 4.0, 1.5, 0.5, 8.0, 0.25}) {
    if (best.hooks_run >= shader.hooks.size()) break;
    const auto scaled = [&](int side) { return static_cast<int>(std::ceil(side * scale)); };
    Schedule other = walk(shader, numbers, input, {scaled(input.width), scaled(input.height)});
    if (other.hooks_run > best.hooks_run) best = std::move(other);
  }
  if (best.before_scaler == input || best.before_scaler == best.target) return best;
  Schedule unscaled = walk(shader, numbers, input, best.before_scaler);
  return unscaled.hooks_run >= best.hooks_run && unscaled.before_scaler == unscaled.target
             ? unscaled
             : best;
}

}  // namespace

Schedule make_schedule(const UserShader& shader, const Numbers& numbers, Size input,
                       std::optional<Size> target) {
  if (target) {
    Schedule asked = walk(shader, numbers, input, *target);
    if (asked.hooks_run > 0) return asked;
  }
  Schedule natural = natural_schedule(shader, numbers, input);
  if (natural.hooks_run == 0) {
    throw Error(shader.hooks[0].where,
                fmt::format("every pass is skipped for a picture of {}, whatever --size is: a WHEN "
                            "is never true, or a HOOK or BIND names what the picture lacks",
                            to_string(input)));
  }
  if (!target) return natural;
  throw Error(shader.hooks[0].where,
              fmt::format("every pass is skipped when going from {} to {}; it wants --size {}",
                          to_string(input), to_string(*target), to_string(natural.target)));
}

}  // namespace postfx::mpv
