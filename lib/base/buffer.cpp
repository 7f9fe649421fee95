#include "base/buffer.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <utility>

namespace postfx {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kCacheLine = 64;

std::uint8_t* allocate(std::size_t size) {
  const bool huge = size >= kHugePage / 2;
  const std::size_t alignment = huge ? kHugePage : kCacheLine;
  const std::size_t rounded = (size + alignment - 1) / alignment * alignment;
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw std::bad_alloc();
  if (huge) madvise(memory, rounded, MADV_HUGEPAGE);
  return static_cast<std::uint8_t*>(memory);
}

}  // namespace

Buffer::Buffer(Buffer&& other) noexcept { *this = std::move(other); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  data_ = std::move(other.data_);
  size_ = std::exchange(other.size_, 0);
  capacity_ = std::exchange(other.capacity_, 0);
  return *this;
}

void Buffer::resize(std::size_t size) {
  if (size > capacity_) {
    const std::size_t capacity = std::max(size, capacity_ * 2);
    std::unique_ptr<std::uint8_t, Free> larger(allocate(capacity + kSlack));
    std::copy_n(data_.get(), size_, larger.get());
    data_ = std::move(larger);
    capacity_ = capacity;
  }
  size_ = size;
}

std::uint8_t* Buffer::extend(std::size_t count) {
  resize(size_ + count);
  return data() + size_ - count;
}

void Buffer::append(Bytes bytes) { std::ranges::copy(bytes, extend(bytes.size())); }

}  // namespace postfx
