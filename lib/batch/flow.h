#pragma once

// What keeps a batch's workers in step with each other.

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <set>

namespace postfx {

/// Bounds the decoded bytes that are in flight together, however many workers there are.
class MemoryBudget {
 public:
  /// Their results and files come on top.
  static constexpr std::size_t kLimit = std::size_t{1} << 30;

  /// One picture's share, given back when it is destroyed.
  class Lease {
   public:
    Lease(MemoryBudget& budget, std::size_t job);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    /// The first call waits until the bytes fit. Later ones never wait, nor does the earliest job,
    /// or two pictures could each wait for the other.
    void add(std::size_t bytes);

   private:
    MemoryBudget& budget_;
    std::size_t job_;
    std::size_t bytes_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::size_t> jobs_;
  std::size_t used_ = 0;
};

/// Lets numbered pieces of work finish in the order of their numbers, from 0.
class Turns {
 public:
  /// Held from its turn's start until it is destroyed. Every number must take its turn.
  class Turn {
   public:
    Turn(Turns& turns, std::size_t number);
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    Turns& turns_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::size_t current_ = 0;
};

}  // namespace postfx
