#include "batch/shot.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"
#include "image/colour.h"
#include "image/io.h"

namespace postfx {
namespace {

std::span<std::array<float, 4>> float_pixels(Image& image) {
  if (!is_floating(image.depth())) return {};
  return {image.row<std::array<float, 4>>(0), static_cast<std::size_t>(image.size().area())};
}

std::size_t count_not_finite(Image& image) {
  return static_cast<std::size_t>(std::ranges::count_if(float_pixels(image), [](const auto& rgba) {
    return !std::ranges::all_of(rgba, [](float sample) { return std::isfinite(sample); });
  }));
}

/// Some programs leave an EXR's alpha at zero under a whole photograph. That means pure light,
/// which would vanish from any file that is not premultiplied.
void drop_unused_alpha(Image& image) {
  const auto pixels = float_pixels(image);
  if (!image.description().encoding.premultiplied ||
      std::ranges::any_of(pixels, [](const auto& rgba) { return rgba[3] != 0; }) ||
      std::ranges::all_of(pixels,
                          [](const auto& rgba) { return rgba == std::array<float, 4>{}; })) {
    return;
  }
  for (auto& rgba : pixels) rgba[3] = 1;
  image.set_alpha(false);
}

}  // namespace

Shot::Shot(Picture picture, const Format& to, const Recipe& recipe, Planner& planner,
           Renderer::Sequence& sequence, std::size_t first)
    : to_(to),
      recipe_(recipe),
      planner_(planner),
      sequence_(sequence),
      first_(first),
      shrink_(picture.shrink),
      count_(recipe.clock.frames ? static_cast<std::size_t>(*recipe.clock.frames)
                                 : picture.frames.size()) {
  if (recipe.strip) strip_metadata(picture.metadata);
  if (!picture.metadata.icc.empty()) settle_colour(picture);
  shell_ = picture.with_frames({});
  for (Frame& frame : picture.frames) {
    const Description stored = stored_form(frame.image.description(), to, recipe.depth);
    if (!stored.alpha || !stored.encoding.premultiplied) drop_unused_alpha(frame.image);
    sources_.push_back({std::make_shared<Image>(std::move(frame.image)), frame.seconds});
  }
  starts_ = {0};
  for (std::size_t index = 0; index < sources_.size(); ++index)
    starts_.push_back(starts_.back() + seconds_of(index));
}

// Keeps the profile, with its own curve for linear light, wherever it stays true of the pixels.
void Shot::settle_colour(Picture& picture) {
  const Description& pixels = picture.image().description();
  const Description stored = stored_form(pixels, to_, recipe_.depth);
  const std::string& icc = picture.metadata.icc;
  const std::shared_ptr<const Plan> plan =
      plan_for(pixels, moment_at(first_, 0, recipe_.clock.delta()));
  const ProfileCurve profile =
      plan->changes_curve && !is_floating(pixels.depth) ? tone_curve_of(icc) : ProfileCurve{};
  const bool stays_grey = to_.can(kHoldsGrey) && plan->result.grey;
  if (to_.can(kHoldsProfile) && stored.encoding.linear == pixels.encoding.linear && profile.fits &&
      (stays_grey || !is_grey_profile(icc))) {
    curve_ = profile.curve;
  } else {
    convert_to_srgb(picture);
  }
}

std::shared_ptr<const Plan> Shot::plan_for(Description source, const Moment& moment) {
  if (shrink_.factor > 1) source.size = shrink_.full;
  std::shared_ptr<const Plan> plan = planner_.plan(
      {source, stored_form(source, to_, recipe_.depth), curve_, shrink_.factor}, moment);
  try {
    ImageAllocator(recipe_.limits).count(plan->result.size);
  } catch (const Error& error) {
    throw error.within("the result is too large");
  }
  return plan;
}

double Shot::seconds_of(std::size_t index) const {
  const double own = sources_[index % sources_.size()].seconds;
  return own > 0 && !recipe_.clock.fps ? own : recipe_.clock.delta();
}

Moment Shot::moment_at(std::size_t number, double time, double delta) const {
  const Clock& clock = recipe_.clock;
  return {static_cast<int>(number), clock.start + time, delta,
          clock.sound ? clock.sound->level(clock.start + time, delta) : 0};
}

Frame Shot::frame(std::size_t index) {
  Source& source = sources_[index % sources_.size()];
  const Description description = source.image->description();
  const auto warmup = static_cast<std::size_t>(recipe_.clock.warmup);
  const double delta = recipe_.clock.delta();
  for (std::size_t number = 0;
       first_ + index == 0 && number < warmup && recipe_.pipeline.remembers(); ++number) {
    sequence_.render(
        plan_for(description, moment_at(number, static_cast<double>(number) * delta, delta)),
        source.image);
  }
  // The division keeps whole seconds exact, so that `t >= 1` turns true on the right frame.
  const std::size_t rounds = index / sources_.size();
  const bool own_timing = !recipe_.clock.fps && sources_.front().seconds > 0;
  const double time =
      static_cast<double>(warmup + first_ + (own_timing ? 0 : index)) /
          recipe_.clock.fps.value_or(Clock::kUsualFps) +
      (own_timing ? static_cast<double>(rounds) * starts_.back() + starts_[index % sources_.size()]
                  : 0);
  const std::shared_ptr<const Plan> plan =
      plan_for(description, moment_at(warmup + first_ + index, time, seconds_of(index)));
  if (rounds == 0 && !plan->kernels.empty()) not_finite_ += count_not_finite(*source.image);
  const bool retimed = recipe_.clock.fps || is_generated();
  return {sequence_.render(plan, is_generated() ? source.image : std::move(source.image)),
          retimed ? seconds_of(index) : source.seconds};
}

Picture Shot::whole() {
  Picture picture = shell_.with_frames({});
  ImageAllocator budget(recipe_.limits);
  for (std::size_t index = 0; index < count_; ++index) {
    const Size size = picture.frames.emplace_back(frame(index)).image.size();
    try {
      // Frames made of one picture are as large as the first, so the refusal need not wait.
      for (std::size_t i = !is_generated() ? count_ - 1 : index == 0 ? 0 : count_; i < count_; ++i)
        budget.count(size);
    } catch (const Error& error) {
      throw error.within("the result is too large");
    }
  }
  return picture;
}

std::string Shot::note() const {
  return not_finite_ == 0
             ? ""
             : "NaN or infinity in " + counted(not_finite_, "pixel") + " was read as 0 or 1";
}

}  // namespace postfx
