#pragma once

#include <vector>

#include "image/image.h"
#include "image/jpeg/markers.h"

namespace postfx::jpeg {

/// Makes errors throw, and the warnings that mean invented pixels too.
jpeg_error_mgr* throwing(jpeg_error_mgr& errors);

/// A libjpeg object with our error handling, destroyed at the end of its scope.
template <class State>
struct Session : State {
  jpeg_error_mgr errors{};

  Session() : State{} { this->err = throwing(errors); }
  ~Session() { jpeg_destroy(reinterpret_cast<j_common_ptr>(this)); }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
};

std::vector<JSAMPROW> rows_of(const Image& image);

}  // namespace postfx::jpeg
