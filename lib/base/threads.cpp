#include "base/threads.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace postfx {

int available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        failures[index] = std::current_exception();
      }
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(count, static_cast<std::size_t>(threads))) {
    helpers.push_back(std::async(std::launch::async, drain));
  }
  drain();
  for (std::future<void>& helper : helpers) helper.get();
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace postfx
