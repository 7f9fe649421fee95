#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gl/context.h"
#include "gl/flags.h"
#include "gl/program.h"
#include "gl/texture.h"
#include "plan/regions.h"

namespace postfx {

/// Runs plans, tile by tile, on the thread that made it. It knows no effect by name. Programs and
/// textures are kept from one picture to the next.
class Executor {
 public:
  explicit Executor(const gl::DeviceChoice& device);

  [[nodiscard]] const gl::DriverInfo& driver() const { return context_.driver(); }
  void set_tile_limits(const TileLimits& limits) { limits_ = limits; }
  [[nodiscard]] const TileLimits& tile_limits() const { return limits_; }

  /// `result` has the plan's size and depth.
  void run(const Plan& plan, const Image& source, Image& result);

 private:
  const gl::ComputeProgram& program_for(const Kernel& kernel);
  void provide_textures(const Plan& plan, const std::vector<Size>& sizes);
  void run_tile(const Plan& plan, const std::vector<Rect>& regions, const Image& source,
                Image& result);

  gl::Context context_;
  gl::Flags faults_;
  TileLimits limits_;
  std::map<std::string, gl::ComputeProgram> programs_;
  std::vector<std::unique_ptr<gl::Texture>> textures_;
};

}  // namespace postfx
