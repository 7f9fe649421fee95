#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "base/profile.h"
#include "gl/context.h"
#include "image/image.h"
#include "plan/plan.h"
#include "render/spare_cores.h"

namespace postfx {

class Executor;

struct RenderOptions {
  static constexpr double kDefaultTimeout = 60;

  gl::DeviceChoice device = {};
  /// Seconds that one pass may take over one tile; 0 for no limit.
  double timeout = kDefaultTimeout;
  Profile* profile = nullptr;
  /// Whether the callers' threads copy their own pixels to and from memory that the device shares.
  /// By default they do on a GPU, from the second picture on.
  std::optional<bool> staged = {};
};

/// Lets any thread render. The context lives on a thread of its own, so it starts while the first
/// files are being decoded, and not at all if nothing needs it.
///
/// GL cannot stop a shader. After a timeout that thread is left behind, every render fails, and
/// the process must end through `std::quick_exit`.
class Renderer {
 public:
  /// Frames that may recall those before them. What they remember ends with it.
  class Sequence {
   public:
    explicit Sequence(Renderer& renderer);
    ~Sequence();
    Sequence(const Sequence&) = delete;
    Sequence& operator=(const Sequence&) = delete;

    /// Waits for its turn and for the result.
    Image render(const std::shared_ptr<const Plan>& plan, std::shared_ptr<Image> source);

   private:
    Image render_directly(const std::shared_ptr<const Plan>& plan, std::shared_ptr<Image> source);
    Image render_staged(const std::shared_ptr<const Plan>& plan, std::shared_ptr<Image> source);

    Renderer& renderer_;
    std::size_t id_;
    std::atomic<bool> remembers_ = false;
  };

  explicit Renderer(const RenderOptions& options = {});
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Begins to open the context, without waiting.
  void start();
  SpareCores& spare_cores();

  /// A sequence of one frame.
  Image render(const Plan& plan, Image source);

  gl::DriverInfo driver();
  [[nodiscard]] bool is_stuck() const;
  /// Whether any renderer of this process has been.
  static bool any_got_stuck();

 private:
  struct Server;

  /// The work must own all that it touches, since it may outlive the call.
  void call(std::function<void(Executor&)> work);
  bool should_stage(std::size_t bytes);

  std::shared_ptr<Server> server_;
  std::thread thread_;
};

}  // namespace postfx
