#include "render/texture_pool.h"

#include <utility>

namespace postfx {

// For kernels, any texture that is large enough will do. Growing to hold both the old size and the
// new lets a folder of portraits and landscapes settle on one set.
void TexturePool::provide(const Plan& plan, const std::vector<Size>& sizes) {
  constexpr int kMostWaste = 3;
  entries_.resize(sizes.size());
  for (const Kernel& kernel : plan.kernels) entries_[plan.texture_of[kernel.output]].image.reset();
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].area() == 0) continue;
    gl::TextureSpec wanted{sizes[i], plan.textures[i].format, plan.textures[i].mipmaps};
    if (entries_[i].texture) {
      const gl::TextureSpec& old = entries_[i].texture->spec();
      const Size both{std::max(sizes[i].width, old.size.width),
                      std::max(sizes[i].height, old.size.height)};
      if (!plan.whole && (both == old.size || both.area() <= kMostWaste * sizes[i].area()))
        wanted.size = both;
      if (wanted == old) continue;
    }
    entries_[i] = {};
    entries_[i].texture = std::make_unique<gl::Texture>(wanted);
  }
}

bool TexturePool::already_holds(const Plan& plan, PassId leaf,
                                const std::shared_ptr<const Image>& image, const Rect& region) {
  Entry& entry = entries_[plan.texture_of[leaf]];
  const bool same = image && entry.image == image && entry.region == region;
  entry.image = image;
  entry.region = region;
  return same;
}

}  // namespace postfx
