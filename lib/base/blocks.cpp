#include "base/blocks.h"

#include <sys/mman.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <new>

namespace postfx {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kMostSpareBytes = std::size_t{64} << 20;

class Spares {
 public:
  Spares() = default;
  ~Spares() { clear(); }
  Spares(const Spares&) = delete;
  Spares& operator=(const Spares&) = delete;

  MemoryBlock take(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    const auto found = blocks_.lower_bound(size);
    if (found == blocks_.end()) clear();  // the pictures have outgrown them
    if (blocks_.empty() || found->first > 2 * size) return {};
    const auto spare = blocks_.extract(found);
    bytes_ -= spare.key();
    return MemoryBlock(spare.mapped(), {spare.key()});
  }

  bool keep(std::uint8_t* memory, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    if (bytes_ + size > kMostSpareBytes) return false;
    blocks_.emplace(size, memory);
    bytes_ += size;
    return true;
  }

 private:
  void clear() {
    for (const auto& [size, memory] : blocks_) std::free(memory);
    blocks_.clear();
    bytes_ = 0;
  }

  std::mutex mutex_;
  std::multimap<std::size_t, std::uint8_t*> blocks_;
  std::size_t bytes_ = 0;
};

Spares spares;

}  // namespace

void GiveBackBlock::operator()(std::uint8_t* memory) const {
  if (size < kHugePage || !spares.keep(memory, size)) std::free(memory);
}

MemoryBlock take_block(std::size_t size) {
  const bool huge = size >= kHugePage / 2;
  const std::size_t alignment = huge ? kHugePage : kCacheLine;
  const std::size_t rounded = (size + alignment - 1) / alignment * alignment;
  if (MemoryBlock spare = huge ? spares.take(rounded) : MemoryBlock()) return spare;
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw std::bad_alloc();
  if (huge) madvise(memory, rounded, MADV_HUGEPAGE);
  return MemoryBlock(static_cast<std::uint8_t*>(memory), {rounded});
}

}  // namespace postfx
