#include "render/executor.h"

#include "gl/flags.h"
#include "plan/dispatch.h"
#include "render/drawer.h"
#include "render/texture_pool.h"

namespace postfx {
namespace {

/// In software, small tiles stay in cache and touch few fresh pages. A GPU wants few transfers.
constexpr std::size_t kSoftwareTileBytes = std::size_t{8} << 20;
constexpr std::size_t kGpuTileBytes = std::size_t{256} << 20;

void throw_faults(unsigned faults) {
  if ((faults & kReadPastReach) != 0)
    throw Error("a shader's tap() reads past the 'reach' that its header declares");
  if ((faults & kLoopsCutShort) != 0) {
    throw Error(
        "this driver ends a pixel's loops after 65,535 rounds, and a shader needs more; a newer "
        "Mesa or a GPU has no such limit");
  }
}

}  // namespace

/// All that lives on the device.
class Executor::Device {
 public:
  using Memories = std::map<std::string, std::unique_ptr<gl::Texture>>;

  void run_tile(const Plan& plan, const Rect& tile, const Image& source, Image& result,
                Memories& remembered) {
    const std::vector<Rect> regions = regions_for(plan, tile);
    textures.provide(plan, texture_sizes(plan, regions));
    gl::check_errors();
    for (PassId id = 0; id < plan.steps.size(); ++id) {
      if (plan.steps[id].is_leaf() && !regions[id].empty())
        fill_leaf(plan, id, regions[id], source, remembered);
    }
    report("upload");
    for (const Kernel& kernel : plan.kernels) run_kernel(plan, kernel, regions);
    for (const auto& [key, step] : plan.memories) {
      const gl::Texture& texture = textures.of(plan, step);
      const gl::TextureSpec spec{texture.spec().size, texture.spec().format};
      std::unique_ptr<gl::Texture>& memory = remembered[key];
      if (!memory || memory->spec() != spec) memory = std::make_unique<gl::Texture>(spec);
      memory->copy_from(texture);
    }
    textures.of(plan, plan.steps.size() - 1).download(result, tile);
    report("readback");
  }

  gl::Flags faults;
  gl::ProgramCache programs;
  Drawer drawer{programs};
  TexturePool textures;
  std::map<SequenceId, Memories> memories;
  Observer observer;
  bool waits = false;

 private:
  void report(const std::string& part) const {
    if (waits) glFinish();
    if (observer) observer(part);
  }

  void fill_leaf(const Plan& plan, PassId id, const Rect& region, const Image& source,
                 const Memories& remembered) {
    const gl::Texture& texture = textures.of(plan, id);
    const auto* picture = std::get_if<PictureOp>(&plan.steps[id].operation);
    if (textures.already_holds(plan, id, picture != nullptr ? picture->image : nullptr, region))
      return;
    if (picture != nullptr) {
      texture.upload(picture->image ? *picture->image : source, region);
    } else {
      const auto& recall = std::get<RecallOp>(plan.steps[id].operation);
      const auto found = remembered.find(recall.key);
      const bool fits = found != remembered.end() &&
                        found->second->spec() == gl::TextureSpec{recall.size, recall.format};
      fits ? texture.copy_from(*found->second) : texture.clear();
    }
    texture.update_mipmaps();
  }

  void run_kernel(const Plan& plan, const Kernel& kernel, const std::vector<Rect>& regions) {
    const Step& step = plan.steps[kernel.output];
    if (regions[kernel.output].empty()) return;
    const gl::Texture& output = textures.of(plan, kernel.output);
    if (const auto* pass = std::get_if<DrawOp>(&step.operation)) {
      for (const Draw& draw : pass->draws) programs.get(*draw.program);
      report("compile");
      std::vector<const gl::Texture*> inputs;
      for (const PassId input : step.inputs) inputs.push_back(&textures.of(plan, input));
      drawer.run(*pass, inputs, output, step.opaque);
      glFinish();  // so that a draw which never ends is the one that is blamed
    } else {
      gl::LinkedProgram& program = programs.get_compute(kernel.shader);
      report("compile");
      const Dispatch dispatch = dispatch_for(plan, kernel, regions);
      program.use(dispatch.uniforms);
      for (const gl::Slot& slot : program.uniforms().samplers()) {
        textures.of(plan, kernel.inputs.at(input_index(slot.name))).bind_for_reading(slot.unit);
      }
      output.bind_as_image(0);
      gl::LinkedProgram::dispatch(dispatch.groups);
    }
    output.update_mipmaps();
    report(kernel.label);
  }
};

Executor::Executor(const gl::DeviceChoice& device)
    : context_(device),
      limits_{driver().longest_side, driver().software ? kSoftwareTileBytes : kGpuTileBytes},
      device_(std::make_unique<Device>()) {}

Executor::~Executor() = default;

void Executor::observe(Observer observer, bool waits) {
  device_->observer = std::move(observer);
  device_->waits = waits;
}

void Executor::forget(SequenceId sequence) { device_->memories.erase(sequence); }

void Executor::run(const Plan& plan, const Image& source, Image& result, SequenceId sequence) {
  device_->programs.trim();
  device_->drawer.trim();
  Device::Memories none;
  Device::Memories& remembered = plan.memories.empty() ? none : device_->memories[sequence];
  try {
    for (const Rect& tile : cut_tiles(plan, limits_))
      device_->run_tile(plan, tile, source, result, remembered);
    gl::check_errors();
  } catch (const Error&) {
    device_->textures = {};  // one may have no storage
    std::ignore = device_->faults.take();
    throw;
  }
  throw_faults(device_->faults.take());
}

}  // namespace postfx
