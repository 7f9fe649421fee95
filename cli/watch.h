#pragma once

#include <functional>

namespace postfx::cli {

/// Calls `run`, and again whenever a file that it has read on this thread changes.
/// Its errors are reported and do not end the watch. It returns once `run` returns false.
void watch(const std::function<bool()>& run);

}  // namespace postfx::cli
