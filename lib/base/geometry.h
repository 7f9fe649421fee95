#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace postfx {

/// A position or an offset in whole pixels; y grows downward.
struct Point {
  int x = 0;
  int y = 0;

  auto operator<=>(const Point&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;

  auto operator<=>(const Size&) const = default;
  [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
};

/// The pixels with left <= x < right and top <= y < bottom.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static Rect of(Size size) { return {0, 0, size.width, size.height}; }

  bool operator==(const Rect&) const = default;
  [[nodiscard]] Size size() const { return {right - left, bottom - top}; }
  [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }

  [[nodiscard]] Rect grown(int x, int y) const {
    return {left - x, top - y, right + x, bottom + y};
  }

  /// The smallest rectangle that holds both.
  [[nodiscard]] Rect joined(const Rect& other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  /// Where these pixels land when each moves to the nearest pixel of `bounds`.
  [[nodiscard]] Rect clamped(const Rect& bounds) const {
    return {std::clamp(left, bounds.left, bounds.right - 1),
            std::clamp(top, bounds.top, bounds.bottom - 1),
            std::clamp(right, bounds.left + 1, bounds.right),
            std::clamp(bottom, bounds.top + 1, bounds.bottom)};
  }
};

constexpr int floor_div(int value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr int ceil_div(int value, int divisor) { return -floor_div(-value, divisor); }

}  // namespace postfx
