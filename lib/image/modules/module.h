#pragma once

#include <cmath>
#include <memory>
#include <new>

#include "base/error.h"
#include "image/codec.h"

/// The one symbol that a codec module exports.
extern "C" __attribute__((visibility("default"))) const postfx::Codec postfx_codec;

namespace postfx {

/// Owns an object of a C library.
template <class T, class Release>
std::unique_ptr<T, Release> own(T* object, Release release) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

/// The frames' delays in ticks. Rounding the moments, not the delays, keeps a long animation from
/// drifting.
inline std::vector<std::int64_t> delays_of(const Picture& picture, int ticks_per_second) {
  std::vector<std::int64_t> delays;
  double clock = 0;
  for (const Frame& frame : picture.frames) {
    const std::int64_t start = std::llround(clock * ticks_per_second);
    clock += frame.seconds;
    delays.push_back(std::llround(clock * ticks_per_second) - start);
  }
  return delays;
}

}  // namespace postfx
