#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "gl/context.h"
#include "image/image.h"
#include "plan/plan.h"

namespace postfx {

class Executor;

/// Lets any thread render. The context lives on a thread of its own, so it starts while the first
/// files are being decoded, and not at all if nothing needs it.
class Renderer {
 public:
  explicit Renderer(const gl::DeviceChoice& device) : device_(device) {}
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Begins to open the context, without waiting.
  void start();

  /// Waits for its turn and for the result.
  Image render(const Plan& plan, Image source);

  gl::DriverInfo driver();

 private:
  /// Gets a function that gives the executor, or throws why there is none.
  using Task = std::packaged_task<void(const std::function<Executor&()>&)>;

  void call(const std::function<void(Executor&)>& work);
  void serve();

  gl::DeviceChoice device_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace postfx
