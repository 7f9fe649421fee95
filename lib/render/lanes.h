#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <numeric>
#include <vector>

namespace postfx {

/// Hands out a few numbers, each to one thread at a time.
class Lanes {
 public:
  /// Waits for a number, and gives it back when it ends.
  class Lease {
   public:
    explicit Lease(Lanes& lanes) : lanes_(lanes) {
      std::unique_lock lock(lanes.mutex_);
      lanes.freed_.wait(lock, [&] { return !lanes.free_.empty(); });
      number_ = lanes.free_.back();  // the last one used, so that no more get memory than must
      lanes.free_.pop_back();
    }
    ~Lease() {
      const std::scoped_lock lock(lanes_.mutex_);
      lanes_.free_.push_back(number_);
      lanes_.freed_.notify_one();
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    [[nodiscard]] std::size_t number() const { return number_; }

   private:
    Lanes& lanes_;
    std::size_t number_ = 0;
  };

  explicit Lanes(std::size_t count) : free_(count) { std::iota(free_.begin(), free_.end(), 0); }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<std::size_t> free_;
};

}  // namespace postfx
