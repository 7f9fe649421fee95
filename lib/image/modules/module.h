#pragma once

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

}  // namespace postfx
