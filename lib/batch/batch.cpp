#include "batch/batch.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/threads.h"
#include "batch/flow.h"
#include "image/io.h"

namespace postfx {
namespace {

/// Decoded inputs in flight together. Their results and files come on top.
constexpr std::size_t kBudgetBytes = std::size_t{1} << 30;

struct EncodedFile {
  Destination destination;
  Buffer bytes;
};

std::string shown(const Destination& destination) {
  return destination.path.empty() ? "-" : destination.path.string();
}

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

class Batch {
 public:
  Batch(JobQueue& queue, const Recipe& recipe, Renderer& renderer, const Listener& listener)
      : queue_(queue),
        destinations_(queue.destinations()),
        recipe_(recipe),
        processor_(recipe, renderer),
        listener_(listener) {}

  /// `threads` is how many one picture's encoding may use.
  void work(int threads) {
    try {
      while (std::optional<Job> job = queue_.next()) carry_out(*job, threads);
    } catch (...) {
      queue_.stop();
      throw;
    }
  }

 private:
  void carry_out(Job& job, int threads) {
    Outcome outcome;
    outcome.input = job.input.path.string();
    std::vector<EncodedFile> files;
    std::exception_ptr fatal;
    try {
      attempt(outcome, [&] { files = convert(job, threads, outcome); });
    } catch (const Error&) {
      fatal = std::current_exception();
      queue_.stop();
    }
    std::optional<Turns::Turn> turn;
    if (destinations_.to_stdout()) turn.emplace(turns_, job.number);
    if (fatal) std::rethrow_exception(fatal);
    if (queue_.stopped()) return;
    attempt(outcome, [&] { deliver(files, outcome); });
    if (job.frame && !outcome.error.empty())
      outcome.error = fmt::format("picture {}: {}", *job.frame, outcome.error);
    const std::scoped_lock lock(listener_mutex_);
    listener_(outcome);
  }

  Picture decode(Job& job, MemoryBudget::Lease& lease) {
    if (!job.input.problem.empty()) throw Error(job.input.problem);
    if (recipe_.canvas) return blank_picture(recipe_);
    const Buffer file = job.bytes ? std::move(*job.bytes) : read_file(job.input.path);
    const bool claimed = job.input.format != nullptr;
    job.input.format = &format_of(file.bytes(), job.input.path);
    if (!claimed) destinations_.claim(destinations_.of(job.input, job.frame), job.input);
    ImageAllocator allocator(recipe_.limits, [&](std::size_t bytes) { lease.add(bytes); });
    return decode_picture(file.bytes(), *job.input.format, allocator);
  }

  void check_whole(const Picture& picture, const Format& format) const {
    const std::string lost =
        !format.writable()               ? fmt::format("{} can only be read", format.name)
        : !picture.left_out.empty()      ? fmt::format("it holds {}", picture.left_out)
        : !holds_frames(format, picture) ? "its frames cannot be written into one file"
                                         : "";
    if (!lost.empty())
      throw Error(fmt::format("left alone, since {}; use -o to write a copy", lost));
  }

  std::vector<EncodedFile> convert(Job& job, int threads, Outcome& outcome) {
    MemoryBudget::Lease lease(budget_);
    Picture picture = decode(job, lease);
    const Destination destination = destinations_.of(job.input, job.frame);
    const Format& format = *destination.format;
    if (destinations_.in_place()) check_whole(picture, format);

    for (const Frame& frame : picture.frames) outcome.pixels += frame.image.size().area();
    outcome.note = processor_.process(picture, format);
    if (!picture.left_out.empty()) {
      outcome.note +=
          fmt::format("{}the output lacks {}", outcome.note.empty() ? "" : "; ", picture.left_out);
    }

    const EncodeOptions options{recipe_.quality, destination.extension, threads};
    std::vector<EncodedFile> files;
    if (holds_frames(format, picture)) {
      files.push_back({destination, encode_picture(std::move(picture), format, options)});
      return files;
    }
    if (job.frame.value_or(0) > 0 && !destinations_.to_stdout()) {
      throw Error("it has several frames, and their names would be those of the stream's pictures");
    }
    for (Frame& frame : picture.frames) {
      const Destination numbered = destinations_.of(job.input, files.size());
      if (numbered.path != destination.path) destinations_.claim(numbered, job.input);
      Picture still = picture.with_frames({});
      still.frames.push_back(std::move(frame));
      files.push_back({numbered, encode_picture(std::move(still), format, options)});
    }
    return files;
  }

  void deliver(const std::vector<EncodedFile>& files, Outcome& outcome) {
    for (const auto& [destination, bytes] : files) {
      if (!destinations_.to_stdout()) {
        write_file(destination.path, bytes.bytes(),
                   destinations_.in_place() ? Durability::kOnDisk : Durability::kCached);
      } else if (!write_stdout(bytes)) {
        queue_.stop();  // the reader has all that it wants
        return;
      }
      outcome.outputs.push_back(shown(destination));
    }
  }

  bool write_stdout(const Buffer& bytes) {
    try {
      return write_all(STDOUT_FILENO, bytes.bytes());
    } catch (const Error& error) {
      queue_.stop();  // half a picture spoils the stream
      throw Error(fmt::format("cannot write to standard output: {}", error.what()));
    }
  }

  JobQueue& queue_;
  Destinations& destinations_;
  const Recipe& recipe_;
  Processor processor_;
  MemoryBudget budget_{kBudgetBytes};
  Turns turns_;
  const Listener& listener_;
  std::mutex listener_mutex_;
};

}  // namespace

void run_batch(JobQueue& queue, const Recipe& recipe, Renderer& renderer, int workers,
               const Listener& listener) {
  if (recipe.graph.output != PassGraph::kSource) renderer.start();
  Batch batch(queue, recipe, renderer, listener);
  const auto most = static_cast<std::size_t>(workers);
  const std::size_t busy = std::clamp<std::size_t>(queue.total().value_or(most), 1, most);
  // With fewer pictures than workers, the spare threads help to encode.
  const int threads =
      queue.destinations().to_one_file() ? workers : workers / static_cast<int>(busy);
  parallel_for(busy, workers, [&](std::size_t) { batch.work(threads); });
}

void rehearse_batch(JobQueue& queue, const Listener& listener) {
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
      outcome.outputs = {shown(queue.destinations().of(input, job->frame))};
    });
    listener(outcome);
  }
}

}  // namespace postfx
