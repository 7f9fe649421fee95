#pragma once

#include <cstddef>
#include <string_view>

namespace postfx {

/// One of `count` equal parts of a list, the same on every machine.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  /// "I/N", where I counts from 0.
  static Shard parse(std::string_view text);
  [[nodiscard]] bool takes(std::size_t position) const { return position % count == index; }
};

}  // namespace postfx
