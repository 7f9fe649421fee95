#include "render/texture_pool.h"

#include <bit>
#include <utility>

namespace postfx {
namespace {

/// A side for a new texture, where the last one had `old`; 0 if there was none.
int roomy_side(int needed, int old, int longest_side) {
  if (needed <= old) return old;
  // What has grown once will grow again, and fresh memory is slow.
  const int side = old > 0 ? needed + needed / 8 : needed;
  // llvmpipe compiles a kernel afresh for a side that is a power of two.
  return std::min(std::has_single_bit(static_cast<unsigned>(side)) ? side + 17 : side,
                  longest_side);
}

}  // namespace

// For kernels, any texture that is large enough will do. Growing to hold both the old size and the
// new lets a folder of portraits and landscapes settle on one set.
void TexturePool::provide(const Plan& plan, const std::vector<Size>& sizes) {
  constexpr int kMostWaste = 3;
  entries_.resize(sizes.size());
  for (const Kernel& kernel : plan.kernels) entries_[plan.texture_of[kernel.output]].image.reset();
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].area() == 0) continue;
    std::unique_ptr<gl::Texture>& texture = entries_[i].texture;
    gl::TextureSpec wanted{sizes[i], plan.textures[i].format, plan.textures[i].mipmaps};
    if (!plan.whole) {
      const auto holding = [&](Size old) {
        return Size{roomy_side(sizes[i].width, old.width, longest_side_),
                    roomy_side(sizes[i].height, old.height, longest_side_)};
      };
      const Size old = texture ? texture->spec().size : Size{};
      const Size both = holding(old);
      wanted.size = both == old || both.area() <= kMostWaste * sizes[i].area() ? both : holding({});
    }
    if (texture && texture->spec() == wanted) continue;
    entries_[i] = {};
    texture = std::make_unique<gl::Texture>(wanted);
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
