#include "base/buffer.h"

#include <algorithm>
#include <utility>

namespace postfx {

Buffer::Buffer(Buffer&& other) noexcept { *this = std::move(other); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  data_ = std::move(other.data_);
  size_ = std::exchange(other.size_, 0);
  return *this;
}

void Buffer::resize(std::size_t size) {
  const std::size_t capacity = data_ ? data_.get_deleter().size - kSlack : 0;
  if (size > capacity) {
    MemoryBlock larger = take_block(std::max(size, capacity * 2) + kSlack);
    std::copy_n(data_.get(), size_, larger.get());
    data_ = std::move(larger);
  }
  size_ = size;
}

std::uint8_t* Buffer::extend(std::size_t count) {
  resize(size_ + count);
  return data() + size_ - count;
}

void Buffer::append(Bytes bytes) { std::ranges::copy(bytes, extend(bytes.size())); }

}  // namespace postfx
