#pragma once

#include <functional>
#include <string>
#include <vector>

#include "batch/jobs.h"
#include "batch/recipe.h"
#include "render/renderer.h"

namespace postfx {

/// What became of one input.
struct Outcome {
  std::string input;
  std::vector<std::string> outputs;  ///< Several if its frames went into separate files.
  std::string error;                 ///< Empty if all went well.
  std::string note;                  ///< Something the user should know, even so.
  std::int64_t pixels = 0;
  bool done_already = false;  ///< By an earlier run, as the record shows.
};

/// Hears of each outcome, one call at a time.
using Listener = std::function<void(const Outcome&)>;

struct BatchOptions {
  int workers = 1;
  bool resume = false;
  Profile* profile = nullptr;
};

/// Works through the queue with up to `workers` pictures in flight, so that reading, rendering and
/// writing overlap. A bad picture is an outcome; a fatal error ends the batch and is thrown.
void run_batch(JobQueue& queue, const Recipe& recipe, Renderer& renderer,
               const BatchOptions& options, const Listener& listener);

/// Reports where each input would go, and writes nothing.
void rehearse_batch(JobQueue& queue, const Recipe& recipe, const Listener& listener);

}  // namespace postfx
