#include "batch/jobs.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace postfx {
namespace {

bool is_stdin(const std::vector<Path>& inputs) {
  const bool named = std::ranges::count(inputs, Path("-")) > 0;
  if (named && inputs.size() > 1) throw Error("'-' must be the only input");
  return named;
}

bool is_blank(const std::vector<Path>& named, const OutputRequest& output, const Recipe& recipe) {
  return named.empty() && recipe.size && !output.in_place && !output.folder;
}

/// Frames with no place in one file go into a folder, if the path does not look like a picture's.
bool wants_folder(const OutputRequest& output, const Recipe& recipe) {
  return output.folder ||
         (recipe.clock.frames.value_or(1) > 1 && !Path(output.path).has_extension());
}

Inputs inputs_of(const std::vector<Path>& named, const OutputRequest& output,
                 const Recipe& recipe) {
  if (output.in_place && recipe.clock.frames)
    throw Error("--frames needs -o; it cannot be used with --in-place");
  if (is_blank(named, output, recipe)) return canvas_input();
  if (recipe.size && !recipe.pipeline.uses_viewport()) {
    throw Error(
        "--size is the canvas when there is no input, or a foreign shader's viewport; to resize, "
        "use -p resize:WIDTH:HEIGHT");
  }
  return is_stdin(named) ? Inputs{} : find_inputs(named, {output.path == "-" ? "" : output.path});
}

}  // namespace

JobQueue::JobQueue(const std::vector<Path>& inputs, const OutputRequest& output, Shard shard,
                   const Recipe& recipe)
    : is_canvas_(is_blank(inputs, output, recipe)),
      inputs_(inputs_of(inputs, output, recipe)),
      destinations_(output,
                    inputs_.from_folder || inputs.size() > 1 || wants_folder(output, recipe)) {
  for (const Path& file : recipe.files()) destinations_.inputs.add(file);
  if (output.in_place) spare(recipe.files());
  if (!is_stdin(inputs)) {
    claim_outputs(shard);
    return;
  }
  if (output.in_place || shard.count > 1) throw Error("--in-place and --shard need files, not '-'");
  if (isatty(STDIN_FILENO) != 0)
    throw Error("'-' reads pictures from a pipe, and this is a terminal");
  destinations_.inputs.add(file_id("/dev/stdin"), "on standard input");
  // The usual 64 KiB make the writer wait a hundred times a frame. Where this fails, they will do.
  fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20);
  stream_.emplace([this](std::uint8_t* out, std::size_t size) { return read_stdin(out, size); },
                  recipe.limits);
}

// A watermark or a mask may lie among the pictures.
void JobQueue::spare(const std::set<Path>& files) {
  for (const Path& file : files) {
    const std::optional<FileId> id = file_id(file);
    for (Input& input : inputs_.files) {
      if (id && input.id == id) input.problem = "left alone, since a pass reads it";
    }
  }
}

// Rewriting a folder must not reach through its links into other folders.
void JobQueue::spare_linked_files() {
  std::set<std::optional<FileId>> real;
  std::error_code ignored;
  for (const Input& input : inputs_.files) {
    if (!std::filesystem::is_symlink(input.path, ignored)) real.insert(input.id);
  }
  for (Input& input : inputs_.files) {
    if (input.id && !real.contains(input.id))
      input.problem = "left alone, since it is a link to a file outside the folder";
  }
}

// Every shard checks the whole batch, so that two cannot write one file.
void JobQueue::claim_outputs(Shard shard) {
  if (inputs_.files.empty()) {
    throw Error(
        fmt::format("nothing to do: found no pictures{}",
                    inputs_.skipped > 0 ? " among " + counted(inputs_.skipped, "file") : ""));
  }
  for (const Input& input : inputs_.files) destinations_.inputs.add(input.id, input.path.string());
  if (destinations_.in_place() && inputs_.from_folder) spare_linked_files();
  std::size_t position = 0;
  std::erase_if(inputs_.files, [&](const Input& input) {
    const bool repeated =
        input.format != nullptr && !destinations_.claim(destinations_.of(input), input);
    return repeated || !shard.takes(position++);
  });
}

std::optional<std::size_t> JobQueue::total() const {
  if (stream_) return std::nullopt;
  return inputs_.files.size();
}

std::size_t JobQueue::read_stdin(std::uint8_t* out, std::size_t size) const {
  constexpr int kPatienceMs = 100;  // so that a batch that has stopped does not wait for its input
  for (pollfd input{STDIN_FILENO, POLLIN, 0}; !stopped_;) {
    if (poll(&input, 1, kPatienceMs) <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, out, size);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) throw Error(std::generic_category().message(errno));
  }
  return 0;
}

std::optional<Job> JobQueue::next_from_stream(PictureStream& stream) {
  Job job{issued_, {"-", "stdin", nullptr, std::nullopt, ""}, std::nullopt, std::nullopt};
  try {
    job.bytes = stream.next();
  } catch (const Error& error) {
    job.input.problem = error.what();
    return job;
  }
  if (stopped_) return std::nullopt;
  if (!job.bytes && issued_ == 0) throw Error::fatal("nothing to do: standard input is empty");
  if (!job.bytes) return std::nullopt;
  if (!destinations_.to_one_file()) {
    job.frame = issued_;
  } else if (issued_ == 0 && !stream.at_end()) {
    throw Error::fatal(
        "standard input holds several pictures and -o names one file; use a folder, or -");
  }
  return job;
}

std::optional<Job> JobQueue::next() {
  const std::scoped_lock lock(mutex_);
  if (stopped_ || ended_) return std::nullopt;
  std::optional<Job> job;
  ended_ = true;  // also if this throws
  if (stream_) {
    job = next_from_stream(*stream_);
  } else if (issued_ < inputs_.files.size()) {
    job = Job{issued_, std::move(inputs_.files[issued_]), std::nullopt, std::nullopt};
  }
  // After a fault in a stream there is no telling where the next picture starts.
  ended_ = !job || (stream_ && !job->input.problem.empty());
  if (job) ++issued_;
  return job;
}

}  // namespace postfx
