#include "batch/recipe.h"

#include <algorithm>

#include "image/colour.h"
#include "image/io.h"

namespace postfx {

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

void Processor::process(Picture& picture, const Format& to) {
  if (recipe_.strip) strip_metadata(picture.metadata);
  if (!picture.metadata.icc.empty() && !keeps_profile(picture, to)) convert_to_srgb(picture);

  ImageAllocator results(recipe_.limits);
  for (Frame& frame : picture.frames) {
    const Description source = frame.image.description();
    const std::shared_ptr<const Plan> plan =
        plan_for(source, stored_form(source, to, recipe_.depth));
    try {
      results.count(plan->result.size);
    } catch (const Error& error) {
      throw Error(std::string("the result is too large: ") + error.what());
    }
    frame.image = renderer_.render(*plan, std::move(frame.image));
  }
}

}  // namespace postfx
