#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "gl/context.h"
#include "image/image.h"
#include "plan/regions.h"

namespace postfx {

/// Runs plans, tile by tile, on the thread that made it. It knows no effect by name. Programs and
/// textures are kept from one picture to the next.
class Executor {
 public:
  /// Names the frames that share their memories.
  using SequenceId = std::size_t;

  /// Hears the name of each part of the work when that part is over.
  using Observer = std::function<void(const std::string&)>;

  explicit Executor(const gl::DeviceChoice& device);
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  [[nodiscard]] const gl::DriverInfo& driver() const { return context_.driver(); }
  void set_tile_limits(const TileLimits& limits) { limits_ = limits; }
  [[nodiscard]] const TileLimits& tile_limits() const { return limits_; }
  /// With `waits`, the device finishes each part before the observer hears of it.
  void observe(Observer observer, bool waits);

  /// The result may take the memory of a source that nobody else holds.
  Image run(const Plan& plan, const std::shared_ptr<Image>& source, SequenceId sequence = 0);
  void forget(SequenceId sequence);

  /// Where any thread may put a lane's source, and find its result.
  struct Places {
    std::uint8_t* source = nullptr;
    const std::uint8_t* result = nullptr;
  };

  /// `run` in three parts, between which other lanes' work goes on. The executor's own thread
  /// then copies no pixels, and the device need not stand idle.
  Places prepare(std::size_t lane, const Description& source, const Description& result);
  void begin(std::size_t lane, const Plan& plan, SequenceId sequence);
  void finish(std::size_t lane);

 private:
  class Device;

  gl::Context context_;
  TileLimits limits_;
  std::unique_ptr<Device> device_;
};

}  // namespace postfx
