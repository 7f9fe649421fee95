#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace postfx::cli {

/// A one-line progress bar on standard error, if that is a terminal. It leaves nothing behind.
class Progress {
 public:
  /// With no total, as for a stream, it shows the count and the rate.
  explicit Progress(std::optional<std::size_t> total);
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::int64_t pixels);
  /// Makes room for a message. The next advance draws the bar again.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  void draw(Clock::time_point now);

  bool enabled_;
  bool visible_ = false;
  std::optional<std::size_t> total_;
  std::size_t done_ = 0;
  std::int64_t pixels_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace postfx::cli
