#pragma once

#include <cstddef>
#include <functional>

namespace postfx {

/// The cores that this process may run on.
int available_cores();

/// Calls `work(i)` for every i below `count`, in rising order of start, on up to `threads` threads
/// of which the caller is one. The first exception stops the rest and is thrown again.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace postfx
