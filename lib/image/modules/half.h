#pragma once

#include <Imath/half.h>

#include <algorithm>
#include <cmath>

namespace postfx {

/// A finite sample stays finite.
inline Imath::half to_half(float sample) {
  constexpr float kLargest = 65504;
  return {std::isfinite(sample) ? std::clamp(sample, -kLargest, kLargest) : sample};
}

}  // namespace postfx
