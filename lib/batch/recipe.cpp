#include "batch/recipe.h"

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

/// Some programs leave an EXR's alpha at zero under a whole photograph. Laid over white as the pure
/// light that this means, it would vanish.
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

Picture blank_picture(const Recipe& recipe) {
  if (!recipe.canvas) throw Error("there is no input, and no size to make one with");
  Image image = ImageAllocator(recipe.limits).allocate({.size = *recipe.canvas});
  using Pixel = std::array<std::uint8_t, 4>;
  std::fill_n(image.row<Pixel>(0), image.size().area(), Pixel{0, 0, 0, 255});
  return Picture(std::move(image));
}

std::shared_ptr<const Plan> Processor::plan_for(const Description& source,
                                                const Description& target) {
  constexpr std::size_t kMostPlans = 16;
  const std::scoped_lock lock(mutex_);
  if (const auto found = plans_.find({source, target}); found != plans_.end()) return found->second;
  auto plan =
      std::make_shared<const Plan>(make_plan(recipe_.graph, source, target, recipe_.planning));
  if (plans_.size() == kMostPlans) plans_.clear();
  plans_[{source, target}] = plan;
  return plan;
}

bool Processor::keeps_profile(const Picture& picture, const Format& to) const {
  const Description& pixels = picture.image().description();
  const Description stored = stored_form(pixels, to, recipe_.depth);
  // A profile describes a curve too, so it is wrong once the pixels change theirs.
  if (!to.can(kHoldsProfile) || stored.encoding.linear != pixels.encoding.linear) return false;
  if (!is_grey_profile(picture.metadata.icc)) return true;
  const auto [red, green, blue] = recipe_.planning.background;
  const bool tinted = pixels.alpha && !stored.alpha && (red != green || green != blue);
  return to.can(kHoldsGrey) && !tinted &&
         std::ranges::all_of(recipe_.graph.passes,
                             [](const Pass& pass) { return pass.colour == Adds::kNo; });
}

std::string Processor::process(Picture& picture, const Format& to) {
  if (recipe_.strip) strip_metadata(picture.metadata);
  if (!picture.metadata.icc.empty() && !keeps_profile(picture, to)) convert_to_srgb(picture);

  std::size_t not_finite = 0;
  ImageAllocator results(recipe_.limits);
  for (Frame& frame : picture.frames) {
    if (!to.can(kHoldsAlpha)) drop_unused_alpha(frame.image);
    const Description source = frame.image.description();
    const std::shared_ptr<const Plan> plan =
        plan_for(source, stored_form(source, to, recipe_.depth));
    try {
      results.count(plan->result.size);
    } catch (const Error& error) {
      throw Error(std::string("the result is too large: ") + error.what());
    }
    if (!plan->kernels.empty()) not_finite += count_not_finite(frame.image);
    frame.image = renderer_.render(*plan, std::move(frame.image));
  }
  return not_finite == 0
             ? ""
             : "NaN or infinity in " + counted(not_finite, "pixel") + " was read as 0 or 1";
}

}  // namespace postfx
