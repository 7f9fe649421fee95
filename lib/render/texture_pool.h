#pragma once

#include <memory>
#include <vector>

#include "gl/texture.h"
#include "plan/plan.h"

namespace postfx {

/// The textures of the running plan, kept for the next tile and the next picture.
class TexturePool {
 public:
  explicit TexturePool(int longest_side) : longest_side_(longest_side) {}

  /// `sizes` are the least that the plan's textures must have.
  void provide(const Plan& plan, const std::vector<Size>& sizes);

  [[nodiscard]] const gl::Texture& of(const Plan& plan, PassId step) const {
    return *entries_[plan.texture_of[step]].texture;
  }

  void clear() { entries_.clear(); }

  /// Notes what a leaf's texture is to hold, and says whether it does so from earlier. A null image
  /// stands for anything that changes.
  bool already_holds(const Plan& plan, PassId leaf, const std::shared_ptr<const Image>& image,
                     const Rect& region);

 private:
  struct Entry {
    std::unique_ptr<gl::Texture> texture;
    std::shared_ptr<const Image> image;
    Rect region;
  };

  int longest_side_;
  std::vector<Entry> entries_;
};

}  // namespace postfx
