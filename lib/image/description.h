#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <string_view>

#include "base/geometry.h"

namespace postfx {

/// The precision of a picture's samples. Half floats are held as floats in memory.
enum class Depth { kUint8, kUint16, kHalf, kFloat };

constexpr bool is_floating(Depth depth) { return depth == Depth::kHalf || depth == Depth::kFloat; }

/// As `--depth` spells them.
constexpr std::array<std::string_view, 4> kDepthNames = {"8", "16", "half", "float"};

constexpr std::string_view name_of(Depth depth) {
  return kDepthNames.at(static_cast<std::size_t>(depth));
}

/// In memory, where every picture has four channels.
constexpr std::size_t bytes_per_pixel(Depth depth) {
  return is_floating(depth) ? 16 : depth == Depth::kUint16 ? 8 : 4;
}

/// What the numbers in a pixel stand for.
struct Encoding {
  bool linear = false;         ///< Proportional to light, rather than on the sRGB curve.
  bool premultiplied = false;  ///< Colour is already scaled by alpha.

  auto operator<=>(const Encoding&) const = default;
};

/// All that is known of a picture without its pixels.
struct Description {
  Size size;
  Depth depth = Depth::kUint8;
  bool grey = false;   ///< Red, green and blue are equal; a file needs only one of them.
  bool alpha = false;  ///< If not, the fourth channel is opaque; a file needs none.
  Encoding encoding{};

  auto operator<=>(const Description&) const = default;

  /// How many channels a file needs.
  [[nodiscard]] int channels() const { return (grey ? 1 : 3) + (alpha ? 1 : 0); }
  /// What its pixels take in memory.
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(size.area()) * bytes_per_pixel(depth);
  }
};

}  // namespace postfx
