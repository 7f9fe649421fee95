#pragma once

#include <functional>
#include <string>
#include <vector>

#include "batch/jobs.h"
#include "batch/recipe.h"

namespace postfx {

/// What became of one input.
struct Outcome {
  std::string input;
  std::vector<std::string> outputs;  ///< Several if its frames went into separate files.
  std::string error;                 ///< Empty if all went well.
  std::string note;                  ///< Something the user should know, even so.
  std::int64_t pixels = 0;
};

/// Hears of each outcome, one call at a time.
using Listener = std::function<void(const Outcome&)>;

/// Works through the queue with up to `workers` pictures in flight, so that reading, rendering and
/// writing overlap. A bad picture is an outcome; a fatal error ends the batch and is thrown.
void run_batch(JobQueue& queue, const Recipe& recipe, Renderer& renderer, int workers,
               const Listener& listener);

/// Reports where each input would go, and writes nothing.
void rehearse_batch(JobQueue& queue, const Listener& listener);

}  // namespace postfx
