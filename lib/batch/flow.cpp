#include "batch/flow.h"

namespace postfx {

MemoryBudget::Lease::Lease(MemoryBudget& budget, std::size_t job) : budget_(budget), job_(job) {
  const std::scoped_lock lock(budget_.mutex_);
  budget_.jobs_.insert(job);
}

MemoryBudget::Lease::~Lease() {
  const std::scoped_lock lock(budget_.mutex_);
  budget_.used_ -= bytes_;
  budget_.jobs_.erase(job_);
  budget_.released_.notify_all();
}

void MemoryBudget::Lease::add(std::size_t bytes) {
  std::unique_lock lock(budget_.mutex_);
  budget_.released_.wait(lock, [&] {
    return bytes_ > 0 || *budget_.jobs_.begin() == job_ || budget_.used_ + bytes <= kLimit;
  });
  budget_.used_ += bytes;
  bytes_ += bytes;
}

Turns::Turn::Turn(Turns& turns, std::size_t number) : turns_(turns) {
  std::unique_lock lock(turns.mutex_);
  turns.advanced_.wait(lock, [&] { return turns.current_ == number; });
}

Turns::Turn::~Turn() {
  const std::scoped_lock lock(turns_.mutex_);
  ++turns_.current_;
  turns_.advanced_.notify_all();
}

}  // namespace postfx
