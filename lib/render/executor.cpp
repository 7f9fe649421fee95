#include "render/executor.h"

#include <cstring>

#include "gl/flags.h"
#include "gl/staging.h"
#include "plan/dispatch.h"
#include "render/drawer.h"
#include "render/texture_pool.h"

namespace postfx {
namespace {

/// In software, small tiles stay in cache and touch few fresh pages. A GPU wants few transfers.
constexpr std::size_t kSoftwareTileBytes = std::size_t{4} << 20;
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

  /// A word of faults, the source and the result.
  struct Lane {
    std::optional<gl::Staging> memory;
    gl::Pixels source;
    gl::Pixels result;
  };

  explicit Device(int longest_side) : textures(longest_side) {}

  void run(const Plan& plan, const std::vector<Rect>& tiles, const gl::Pixels& source,
           const gl::Pixels& result, SequenceId sequence) {
    programs.trim();
    drawer.trim();
    Memories none;
    Memories& remembered = plan.memories.empty() ? none : memories[sequence];
    try {
      for (const Rect& tile : tiles) run_tile(plan, tile, source, result, remembered);
      gl::check_errors();
    } catch (const Error&) {
      glFinish();        // a lane's memory is about to be used again
      textures.clear();  // one may have no storage
      std::ignore = faults.take();
      throw;
    }
  }

  gl::Flags faults;
  gl::ProgramCache programs;
  Drawer drawer{programs};
  TexturePool textures;
  std::map<SequenceId, Memories> memories;
  std::map<std::size_t, Lane> lanes;
  Observer observer;
  bool waits = false;

 private:
  void run_tile(const Plan& plan, const Rect& tile, const gl::Pixels& source,
                const gl::Pixels& result, Memories& remembered) {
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

  void report(const std::string& part) const {
    if (waits) glFinish();
    if (observer) observer(part);
  }

  void fill_leaf(const Plan& plan, PassId id, const Rect& region, const gl::Pixels& source,
                 const Memories& remembered) {
    const gl::Texture& texture = textures.of(plan, id);
    const auto* picture = std::get_if<PictureOp>(&plan.steps[id].operation);
    if (textures.already_holds(plan, id, picture != nullptr ? picture->image : nullptr, region))
      return;
    if (picture != nullptr) {
      texture.upload(picture->image ? gl::Pixels::of(*picture->image) : source, region);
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
      inputs.reserve(step.inputs.size());
      for (const PassId input : step.inputs) inputs.push_back(&textures.of(plan, input));
      drawer.run(*pass, inputs, output, step.opaque);
      glFinish();  // so that a draw which never ends is the one that is blamed
    } else {
      gl::LinkedProgram& program = programs.get_compute(kernel.shader);
      report("compile");
      const Dispatch dispatch = dispatch_for(plan, kernel, regions);
      program.use(dispatch.uniforms);
      const auto texture_named = [&](const std::string& name) -> const gl::Texture& {
        return name == kOutputName ? output
                                   : textures.of(plan, kernel.inputs.at(input_index(name)));
      };
      for (const gl::Slot& slot : program.uniforms().samplers())
        texture_named(slot.name).bind_for_reading(slot.unit);
      for (const gl::Slot& slot : program.uniforms().images()) {
        texture_named(slot.name).bind_as_image(
            slot.unit, slot.name == kOutputName && writes_words(plan, kernel));
      }
      gl::LinkedProgram::dispatch(dispatch.groups);
    }
    output.update_mipmaps();
    report(kernel.label);
  }
};

Executor::Executor(const gl::DeviceChoice& device)
    : context_(device),
      limits_{driver().longest_side, driver().software ? kSoftwareTileBytes : kGpuTileBytes},
      device_(std::make_unique<Device>(driver().longest_side)) {}

Executor::~Executor() = default;

void Executor::observe(Observer observer, bool waits) {
  device_->observer = std::move(observer);
  device_->waits = waits;
}

void Executor::forget(SequenceId sequence) { device_->memories.erase(sequence); }

Image Executor::run(const Plan& plan, const std::shared_ptr<Image>& source, SequenceId sequence) {
  const std::vector<Rect> tiles = cut_tiles(plan, limits_);
  const gl::Pixels from = gl::Pixels::of(*source);
  const bool overwrites = source.use_count() == 1 && source->size() == plan.result.size &&
                          source->bytes().size() == plan.result.bytes() &&
                          !tiles_share_source(plan, tiles);
  Image result = overwrites ? std::move(*source) : Image(plan.result);
  result.relabel(plan.result);
  device_->run(plan, tiles, from, gl::Pixels::of(result), sequence);
  throw_faults(device_->faults.take());
  return result;
}

Executor::Places Executor::prepare(std::size_t lane, const Description& source,
                                   const Description& result) {
  constexpr std::size_t kAlignment = 4096;
  const std::size_t result_start = (source.bytes() / kAlignment + 2) * kAlignment;
  const std::size_t size = result_start + result.bytes();
  auto& [memory, from, to] = device_->lanes[lane];
  // Such memory is slow to get, so there is room for the next picture to be a little larger.
  if (!memory || memory->size() < size) memory.emplace(size + size / 8);
  from = {source, kAlignment, memory->name()};
  to = {result, result_start, memory->name()};
  return {memory->data() + from.start, memory->data() + to.start};
}

void Executor::begin(std::size_t lane, const Plan& plan, SequenceId sequence) {
  auto& [memory, source, result] = device_->lanes.at(lane);
  device_->run(plan, cut_tiles(plan, limits_), source, result, sequence);
  device_->faults.move_to(memory->name());
  memory->submit();
}

void Executor::finish(std::size_t lane) {
  gl::Staging& memory = *device_->lanes.at(lane).memory;
  memory.wait();
  unsigned faults = 0;
  std::memcpy(&faults, memory.data(), sizeof faults);
  throw_faults(faults);
}

}  // namespace postfx
