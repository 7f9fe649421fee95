#pragma once

#include <cstddef>
#include <cstdint>

#include "gl/handle.h"

namespace postfx::gl {

/// Memory that any thread can reach, and that the device reads and writes by itself.
class Staging {
 public:
  explicit Staging(std::size_t size);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  [[nodiscard]] unsigned name() const { return buffer_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint8_t* data() const { return data_; }

  /// Sends off the commands given so far.
  void submit();
  /// Returns once those are done, whatever has been sent since.
  void wait();

 private:
  BufferHandle buffer_;
  std::size_t size_;
  std::uint8_t* data_ = nullptr;
  GLsync submitted_ = nullptr;
};

}  // namespace postfx::gl
