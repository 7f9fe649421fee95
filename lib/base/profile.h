#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace postfx {

/// Adds up, over all threads, the time that each part of the work takes.
class Profile {
 public:
  struct Part {
    std::string name;
    std::chrono::duration<double> time{};
  };

  void add(const std::string& name, std::chrono::duration<double> time) {
    const std::scoped_lock lock(mutex_);
    auto part = std::ranges::find(parts_, name, &Part::name);
    if (part == parts_.end()) part = parts_.insert(part, {name});
    part->time += time;
  }

  /// In the order in which they first ended.
  [[nodiscard]] std::vector<Part> parts() const {
    const std::scoped_lock lock(mutex_);
    return parts_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Part> parts_;
};

/// Calls `work`, and counts its time if there is a profile.
template <class Work>
auto timed(Profile* profile, const char* name, Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  if (profile != nullptr) profile->add(name, std::chrono::steady_clock::now() - start);
  return result;
}

}  // namespace postfx
