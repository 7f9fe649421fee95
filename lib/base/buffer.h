#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/blocks.h"

namespace postfx {

using Bytes = std::span<const std::uint8_t>;

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Bytes for pixels and whole files. Unlike a vector it is not zeroed, which would cost as much as
/// decoding a JPEG.
class Buffer {
 public:
  /// Vector loads and stores may run this far past the end.
  static constexpr std::size_t kSlack = 64;

  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }
  explicit Buffer(Bytes bytes) { append(bytes); }
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;

  [[nodiscard]] std::uint8_t* data() { return data_.get(); }
  [[nodiscard]] const std::uint8_t* data() const { return data_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Bytes bytes() const { return {data_.get(), size_}; }

  /// Keeps the bytes that fit; new ones are undefined.
  void resize(std::size_t size);
  /// Adds `count` undefined bytes and returns the first.
  std::uint8_t* extend(std::size_t count);
  void append(Bytes bytes);
  void append(std::string_view text) { append(bytes_of(text)); }

 private:
  MemoryBlock data_;
  std::size_t size_ = 0;
};

}  // namespace postfx
