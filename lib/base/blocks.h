#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace postfx {

struct GiveBackBlock {
  std::size_t size = 0;

  void operator()(std::uint8_t* memory) const;
};

using MemoryBlock = std::unique_ptr<std::uint8_t, GiveBackBlock>;

/// At least this many undefined bytes. Large blocks lie on huge pages, and a few are kept for the
/// next picture, since touching fresh pages costs a tenth of a batch's time.
MemoryBlock take_block(std::size_t size);

}  // namespace postfx
