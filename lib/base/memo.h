#pragma once

#include <map>
#include <mutex>

namespace postfx {

/// Results that are costly to make and wanted again for the next frame, by any thread.
template <class Key, class Result>
class Memo {
 public:
  template <class Make>
  Result get(const Key& key, const Make& make) const {
    const std::scoped_lock lock(mutex_);
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    if (results_.size() >= kMostResults) results_.clear();  // a key may change with every frame
    return results_.emplace(key, make()).first->second;
  }

 private:
  static constexpr std::size_t kMostResults = 16;

  mutable std::mutex mutex_;
  mutable std::map<Key, Result> results_;
};

}  // namespace postfx
