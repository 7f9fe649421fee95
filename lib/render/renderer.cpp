#include "render/renderer.h"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <optional>
#include <utility>

#include "image/channels.h"
#include "render/executor.h"
#include "render/lanes.h"

namespace postfx {
namespace {

using Clock = std::chrono::steady_clock;

/// A lane's memory cannot be paged out, so both their number and their size are bounded.
constexpr std::size_t kLanes = 6;
constexpr std::size_t kMostStagedBytes = std::size_t{256} << 20;

std::atomic<bool> some_got_stuck = false;

}  // namespace

/// What the context's thread shares with its callers.
struct Renderer::Server {
  /// Gets a function that gives the executor, or throws why there is none.
  using Task = std::packaged_task<void(const std::function<Executor&()>&)>;

  void serve() {
    std::optional<Executor> executor;
    std::exception_ptr failure;
    progressed = Clock::now();
    try {
      executor.emplace(options.device);
      executor->observe([this](const std::string& part) { finished(part); },
                        options.profile != nullptr);
    } catch (...) {
      failure = std::current_exception();
    }
    finished("context");
    spare_cores.set_opening(false);
    opened.set_value(executor && !executor->driver().software);
    const auto get = [&]() -> Executor& {
      if (!executor) std::rethrow_exception(failure);
      return *executor;
    };
    while (true) {
      std::unique_lock lock(mutex);
      // Even when stuck, the context stays until the end, since a caller may be in a lane's memory.
      changed.wait(lock, [&] { return closing || (!tasks.empty() && !stuck); });
      if (tasks.empty() || stuck) return;
      Task task = std::move(tasks.front());
      tasks.pop_front();
      progressed = Clock::now();
      busy = true;
      lock.unlock();
      task(get);
      busy = false;
    }
  }

  void finished(const std::string& part) {
    const Clock::time_point now = Clock::now();
    const Clock::time_point before = progressed.exchange(now);
    if (options.profile != nullptr && !stuck) options.profile->add(part, now - before);
  }

  [[nodiscard]] bool is_overdue() const {
    return busy && options.timeout > 0 &&
           Clock::now() - progressed.load() > std::chrono::duration<double>(options.timeout);
  }

  RenderOptions options;
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Task> tasks;
  bool closing = false;
  std::atomic<Clock::time_point> progressed;
  std::atomic<bool> busy = false;
  std::atomic<bool> stuck = false;
  std::atomic<std::size_t> sequences = 0;
  std::atomic<std::size_t> renders = 0;
  std::promise<bool> opened;
  std::shared_future<bool> is_gpu = opened.get_future();
  Lanes lanes{kLanes};
  SpareCores spare_cores;
};

Renderer::Renderer(const RenderOptions& options) : server_(std::make_shared<Server>()) {
  server_->options = options;
}

Renderer::~Renderer() {
  {
    const std::scoped_lock lock(server_->mutex);
    server_->closing = true;
  }
  server_->changed.notify_one();
  if (thread_.joinable()) is_stuck() ? thread_.detach() : thread_.join();
}

bool Renderer::is_stuck() const { return server_->stuck; }

bool Renderer::any_got_stuck() { return some_got_stuck; }

void Renderer::start() {
  const std::scoped_lock lock(server_->mutex);
  if (thread_.joinable()) return;
  server_->spare_cores.set_opening(true);
  thread_ = std::thread(&Server::serve, server_);
}

SpareCores& Renderer::spare_cores() { return server_->spare_cores; }

void Renderer::call(std::function<void(Executor&)> work) {
  constexpr std::chrono::milliseconds kPatience{50};
  start();
  std::future<void> done;
  if (!is_stuck()) {
    const std::scoped_lock lock(server_->mutex);
    done = server_->tasks
               .emplace_back([work = std::move(work)](const auto& executor) { work(executor()); })
               .get_future();
  }
  server_->changed.notify_one();
  while (!done.valid() || done.wait_for(kPatience) != std::future_status::ready) {
    if (!is_stuck() && !server_->is_overdue()) continue;
    server_->stuck = some_got_stuck = true;
    throw Error(fmt::format("a shader was stopped after {} seconds; --timeout sets that limit",
                            server_->options.timeout));
  }
  done.get();
}

bool Renderer::should_stage(std::size_t bytes) {
  start();
  return server_->options.staged.value_or(server_->is_gpu.get() && bytes <= kMostStagedBytes &&
                                          server_->renders++ > 0);
}

Renderer::Sequence::Sequence(Renderer& renderer)
    : renderer_(renderer), id_(renderer.server_->sequences++) {}

Renderer::Sequence::~Sequence() {
  if (!remembers_) return;
  Server& server = *renderer_.server_;
  const std::scoped_lock lock(server.mutex);
  server.tasks.emplace_back([id = id_](const auto& executor) { executor().forget(id); });
  server.changed.notify_one();
}

Image Renderer::Sequence::render(const std::shared_ptr<const Plan>& plan,
                                 std::shared_ptr<Image> source) {
  if (plan->kernels.empty()) {
    Image same = source.use_count() == 1 ? std::move(*source) : source->copy();
    same.relabel(plan->result);
    return same;
  }
  if (!plan->memories.empty()) remembers_ = true;
  Image result = renderer_.should_stage(source->bytes().size() + plan->result.bytes())
                     ? render_staged(plan, std::move(source))
                     : render_directly(plan, std::move(source));
  if (plan->examine_grey) result.set_grey(is_grey(result));
  if (plan->examine_alpha) result.set_alpha(!is_opaque(result));
  return result;
}

Image Renderer::Sequence::render_directly(const std::shared_ptr<const Plan>& plan,
                                          std::shared_ptr<Image> source) {
  const auto result = std::make_shared<Image>();
  // The task is destroyed some time after it has run, and should not hold the source until then.
  renderer_.call([plan, source = std::move(source), result, id = id_](Executor& executor) mutable {
    *result = executor.run(*plan, std::exchange(source, nullptr), id);
  });
  return std::move(*result);
}

Image Renderer::Sequence::render_staged(const std::shared_ptr<const Plan>& plan,
                                        std::shared_ptr<Image> source) {
  const Lanes::Lease lease(renderer_.server_->lanes);
  const std::size_t lane = lease.number();
  const auto places = std::make_shared<Executor::Places>();
  renderer_.call([=, description = source->description()](Executor& executor) {
    *places = executor.prepare(lane, description, plan->result);
  });
  std::ranges::copy(source->bytes(), places->source);
  source.reset();
  renderer_.call([=, id = id_](Executor& executor) { executor.begin(lane, *plan, id); });
  renderer_.call([=](Executor& executor) { executor.finish(lane); });
  Image result(plan->result);
  std::copy_n(places->result, result.bytes().size(), result.row(0));
  return result;
}

Image Renderer::render(const Plan& plan, Image source) {
  return Sequence(*this).render(std::make_shared<const Plan>(plan),
                                std::make_shared<Image>(std::move(source)));
}

gl::DriverInfo Renderer::driver() {
  const auto info = std::make_shared<gl::DriverInfo>();
  call([info](Executor& executor) { *info = executor.driver(); });
  return *info;
}

}  // namespace postfx
