#include "render/renderer.h"

#include <optional>

#include "image/channels.h"
#include "render/executor.h"

namespace postfx {

Renderer::~Renderer() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Renderer::start() {
  const std::scoped_lock lock(mutex_);
  if (!thread_.joinable()) thread_ = std::thread(&Renderer::serve, this);
}

void Renderer::serve() {
  std::optional<Executor> executor;
  std::exception_ptr failure;
  try {
    executor.emplace(device_);
  } catch (...) {
    failure = std::current_exception();
  }
  const auto get = [&]() -> Executor& {
    if (!executor) std::rethrow_exception(failure);
    return *executor;
  };
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task(get);
  }
}

void Renderer::call(const std::function<void(Executor&)>& work) {
  start();
  std::future<void> done;
  {
    const std::scoped_lock lock(mutex_);
    done = tasks_.emplace_back([&](const auto& executor) { work(executor()); }).get_future();
  }
  changed_.notify_one();
  done.get();
}

Image Renderer::render(const Plan& plan, Image source) {
  if (plan.kernels.empty()) {
    source.relabel(plan.result);
    return source;
  }
  Image result(plan.result);
  call([&](Executor& executor) { executor.run(plan, source, result); });
  if (plan.examine_grey) result.set_grey(is_grey(result));
  if (plan.examine_alpha) result.set_alpha(!is_opaque(result));
  return result;
}

gl::DriverInfo Renderer::driver() {
  gl::DriverInfo info;
  call([&](Executor& executor) { info = executor.driver(); });
  return info;
}

}  // namespace postfx
