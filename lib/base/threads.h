#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace postfx {

/// The cores that this process may run on.
int available_cores();

/// Calls `work(i)` for every i below `count`, in rising order of start, on up to `threads` threads
/// of which the caller is one. An exception stops the rest. That of the lowest i is thrown again,
/// so that a message does not depend on timing.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// The results of `work(top, bottom)` for bands of rows, from the top. The bands do not depend on
/// the number of threads, so neither do sums of the results.
template <class Work>
auto map_bands(int rows, int threads, Work work) {
  constexpr int kBandRows = 64;
  std::vector<decltype(work(0, 0))> results(
      static_cast<std::size_t>((rows + kBandRows - 1) / kBandRows));
  parallel_for(results.size(), threads, [&](std::size_t band) {
    const int top = static_cast<int>(band) * kBandRows;
    results[band] = work(top, std::min(top + kBandRows, rows));
  });
  return results;
}

}  // namespace postfx
