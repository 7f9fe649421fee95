#pragma once

#include <array>
#include <compare>
#include <string>

#include "image/description.h"

namespace postfx {

/// How a texture stores a pixel.
struct TexelFormat {
  enum class Sample {
    kUnorm8,
    kUnorm16,
    kHalf,
    kFloat,
    kSrgb8,    ///< Encoded when drawn to, and decoded when read. Four channels only.
    kUnorm10,  ///< With two bits of alpha. Four channels only.
    kUint8,
    kUint16,
    kUint32,
    kInt8,
    kInt16,
    kInt32,
  };

  Sample sample = Sample::kFloat;
  int channels = 4;

  auto operator<=>(const TexelFormat&) const = default;

  /// What holds an Image of this depth.
  static constexpr TexelFormat of(Depth depth) {
    return {is_floating(depth)        ? Sample::kFloat
            : depth == Depth::kUint16 ? Sample::kUnorm16
                                      : Sample::kUnorm8};
  }

  [[nodiscard]] constexpr bool is_integer() const { return sample >= Sample::kUint8; }
  [[nodiscard]] constexpr std::size_t bytes() const {
    constexpr std::array<std::size_t, 12> kBytes = {1, 2, 2, 4, 1, 1, 1, 2, 4, 1, 2, 4};
    return kBytes.at(static_cast<std::size_t>(sample)) * static_cast<std::size_t>(channels);
  }
};

enum class TextureShape { k2D, k1D, k3D, kCube, kRectangle };

/// Texels that a shader brings with it. They reach it as they are, whatever its Space.
struct Table {
  TextureShape shape = TextureShape::k2D;
  Size size = {1, 1};
  int layers = 1;  ///< The depth of a 3-D table; 6 for a cube.
  TexelFormat format;
  std::string bytes;  ///< With no gaps, in the machine's byte order.
};

struct Sampling {
  enum class Wrap { kEdge, kBorder, kRepeat, kMirror };  ///< The border is transparent black.

  bool linear = true;
  Wrap wrap = Wrap::kEdge;
  bool mipmaps = false;

  auto operator<=>(const Sampling&) const = default;
};

}  // namespace postfx
