#include "batch/batch.h"

#include <fmt/format.h>

#include "base/threads.h"
#include "batch/conversion.h"
#include "image/io.h"

namespace postfx {
namespace {

/// Runs `step`, and turns whatever is wrong with one picture into its outcome.
void attempt(Outcome& outcome, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    outcome.error = error.what();
  } catch (const std::bad_alloc&) {
    outcome.error = "there is not enough memory for it";
  } catch (const std::exception& error) {
    outcome.error = error.what();
  }
}

void carry_out(Workshop& shop, Job job, int threads, const Listener& listener) {
  Outcome outcome;
  outcome.input = job.input.path.string();
  const std::optional<std::size_t> frame = job.frame;
  Conversion conversion(shop, std::move(job), threads, outcome);
  try {
    attempt(outcome, [&] { conversion.run(); });
  } catch (const Error&) {
    shop.queue.stop();
    throw;
  }
  if (shop.renderer.is_stuck()) shop.queue.stop();
  conversion.take_writing_turn();
  if (frame && !outcome.error.empty())
    outcome.error = fmt::format("picture {}: {}", *frame, outcome.error);
  if (!outcome.error.empty() || !outcome.outputs.empty()) listener(outcome);
}

}  // namespace

void run_batch(JobQueue& queue, const Recipe& recipe, Renderer& renderer,
               const BatchOptions& options, const Listener& listener) {
  if (options.resume && queue.destinations().to_stdout())
    throw Error("--resume needs files to write, not -o -");
  const bool keeps_record = options.resume || queue.destinations().in_place();
  Workshop shop{queue, recipe, renderer, options, keeps_record ? fingerprint_of(recipe) : ""};
  const auto most = static_cast<std::size_t>(options.workers);
  // A stream whose pictures each make many frames is best spread over those frames.
  const std::size_t busy =
      std::clamp<std::size_t>(queue.total().value_or(recipe.clock.frames ? 1 : most), 1, most);
  // With fewer pictures than workers, the spare threads help with frames and encoding.
  const int threads = queue.destinations().to_one_file() ? options.workers
                                                         : options.workers / static_cast<int>(busy);
  std::mutex mutex;
  const Listener one_at_a_time = [&](const Outcome& outcome) {
    const std::scoped_lock lock(mutex);
    listener(outcome);
  };
  parallel_for(busy, options.workers, [&](std::size_t) {
    try {
      while (std::optional<Job> job = queue.next())
        carry_out(shop, std::move(*job), threads, one_at_a_time);
    } catch (...) {
      queue.stop();
      throw;
    }
  });
}

void rehearse_batch(JobQueue& queue, const Recipe& recipe, const Listener& listener) {
  const Destinations& destinations = queue.destinations();
  while (std::optional<Job> job = queue.next()) {
    Outcome outcome;
    outcome.input = job->input.path.string();
    attempt(outcome, [&] {
      Input& input = job->input;
      if (!input.problem.empty()) throw Error(input.problem);
      if (input.format == nullptr) {
        const Buffer start =
            job->bytes ? std::move(*job->bytes) : read_file(input.path, kSignatureBytes);
        input.format = &format_of(start.bytes(), input.path);
      }
      const Destination whole = destinations.of(input, job->frame);
      const auto count = static_cast<std::size_t>(recipe.clock.frames.value_or(1));
      if (count == 1 || destinations.to_stdout() ||
          destinations.keeps_frames_together(*whole.format, true)) {
        outcome.outputs = {whole.shown()};
        return;
      }
      for (std::size_t index = 0; index < count; ++index)
        outcome.outputs.push_back(
            destinations.of(input, job->frame.value_or(0) * count + index).shown());
    });
    listener(outcome);
  }
}

}  // namespace postfx
