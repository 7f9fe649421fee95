#include "render/executor.h"

#include "plan/dispatch.h"

namespace postfx {
namespace {

/// In software, small tiles stay in cache and touch few fresh pages. A GPU wants few transfers.
constexpr std::size_t kSoftwareTileBytes = std::size_t{4} << 20;
constexpr std::size_t kGpuTileBytes = std::size_t{256} << 20;

bool holds(Size outer, Size inner) {
  return outer.width >= inner.width && outer.height >= inner.height;
}

}  // namespace

Executor::Executor(const gl::DeviceChoice& device)
    : context_(device),
      limits_{driver().longest_side, driver().software ? kSoftwareTileBytes : kGpuTileBytes} {}

const gl::ComputeProgram& Executor::program_for(const Kernel& kernel) {
  return programs_.try_emplace(kernel.shader.text(), kernel.shader).first->second;
}

// Any texture that is large enough will do. Growing to hold both the old size and the new lets a
// folder of portraits and landscapes settle on one set.
void Executor::provide_textures(const Plan& plan, const std::vector<Size>& sizes) {
  constexpr int kMostWaste = 3;
  if (textures_.size() < sizes.size()) textures_.resize(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    std::unique_ptr<gl::Texture>& texture = textures_[i];
    Size size = sizes[i];
    if (texture && texture->depth() == plan.textures[i]) {
      if (holds(texture->size(), size)) continue;
      const Size both{std::max(size.width, texture->size().width),
                      std::max(size.height, texture->size().height)};
      if (both.area() <= kMostWaste * size.area()) size = both;
    }
    texture.reset();
    texture = std::make_unique<gl::Texture>(size, plan.textures[i]);
  }
}

void Executor::run_tile(const Plan& plan, const std::vector<Rect>& regions, const Image& source,
                        Image& result) {
  const auto texture = [&](PassId step) -> const gl::Texture& {
    return *textures_[plan.texture_of[step]];
  };
  texture(0).upload(source, regions.front());
  for (const Kernel& kernel : plan.kernels) {
    unsigned unit = 0;
    for (const PassId input : kernel.inputs) texture(input).bind_for_reading(unit++);
    texture(kernel.output).bind_for_writing();
    const Dispatch dispatch = dispatch_for(plan, kernel, regions);
    program_for(kernel).run(dispatch.uniforms, dispatch.groups);
  }
  texture(plan.kernels.back().output).download(result, regions.back());
}

void Executor::run(const Plan& plan, const Image& source, Image& result) {
  constexpr std::size_t kMostPrograms = 512;
  if (programs_.size() > kMostPrograms + plan.kernels.size()) programs_.clear();
  try {
    for (const Rect& tile : cut_tiles(plan, limits_)) {
      const std::vector<Rect> regions = regions_for(plan, tile);
      provide_textures(plan, texture_sizes(plan, regions));
      gl::check_errors();
      run_tile(plan, regions, source, result);
    }
    gl::check_errors();
  } catch (const Error&) {
    textures_.clear();  // one may have no storage
    std::ignore = faults_.take();
    throw;
  }
  const unsigned faults = faults_.take();
  if ((faults & kReadPastReach) != 0)
    throw Error("a shader's tap() reads past the 'reach' that its header declares");
  if ((faults & kLoopsCutShort) != 0) {
    throw Error(
        "this driver ends a pixel's loops after 65,535 rounds, and a shader needs more; a newer "
        "Mesa or a GPU has no such limit");
  }
}

}  // namespace postfx
