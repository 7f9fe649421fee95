#pragma once

#include <condition_variable>
#include <mutex>

#include "base/threads.h"

namespace postfx {

/// Keeps a core free while the context opens, since every picture is going to wait for that.
class SpareCores {
 public:
  /// Held during heavy work. It waits for a core, or for the context.
  class Claim {
   public:
    explicit Claim(SpareCores& cores) : cores_(cores) {
      std::unique_lock lock(cores.mutex_);
      cores.changed_.wait(lock, [&] { return !cores.is_opening_ || cores.free_ > 0; });
      --cores.free_;
    }
    ~Claim() {
      const std::scoped_lock lock(cores_.mutex_);
      ++cores_.free_;
      cores_.changed_.notify_one();
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

   private:
    SpareCores& cores_;
  };

  void set_opening(bool is_opening) {
    const std::scoped_lock lock(mutex_);
    is_opening_ = is_opening;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int free_ = std::max(available_cores() - 1, 1);
  bool is_opening_ = false;
};

}  // namespace postfx
