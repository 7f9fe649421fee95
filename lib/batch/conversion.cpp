#include "batch/conversion.h"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "base/threads.h"
#include "image/io.h"

namespace postfx {
namespace {

void check_whole(const Picture& picture, const Format& format) {
  const std::string lost =
      !format.writable()               ? fmt::format("{} can only be read", format.name)
      : !picture.left_out.empty()      ? fmt::format("it holds {}", picture.left_out)
      : !holds_frames(format, picture) ? "its frames cannot be written into one file"
                                       : "";
  if (!lost.empty()) throw Error(fmt::format("left alone, since {}; use -o to write a copy", lost));
}

Picture still(const Picture& shell, Frame frame) {
  Picture picture = shell.with_frames({});
  picture.frames.push_back(std::move(frame));
  return picture;
}

}  // namespace

Conversion::Conversion(Workshop& shop, Job job, int threads, Outcome& outcome)
    : shop_(shop),
      destinations_(shop.queue.destinations()),
      job_(std::move(job)),
      threads_(threads),
      outcome_(outcome) {
  lease_.emplace(shop.budget, job_.number);
}

Conversion::~Conversion() { take_writing_turn(); }

void Conversion::take_rendering_turn() {
  if (!std::exchange(had_rendering_turn_, true) && shop_.queue.is_stream() &&
      shop_.recipe.pipeline.remembers()) {
    rendering_turn_.emplace(shop_.rendering, job_.number);
  }
}

void Conversion::end_rendering_turn() {
  take_rendering_turn();
  rendering_turn_.reset();
}

void Conversion::take_writing_turn() {
  take_rendering_turn();
  if (!writing_turn_ && destinations_.to_stdout())
    writing_turn_.emplace(shop_.writing, job_.number);
}

bool Conversion::is_done_already(Bytes file) {
  if (shop_.fingerprint.empty()) return false;
  const Record& record = record_.emplace(shop_.fingerprint, destination_.path, file);
  std::vector<Path> done;
  if (!destinations_.in_place()) {
    done = record.finished_outputs();
  } else if (record.input_is_a_result()) {
    done = {destination_.path};
  }
  outcome_.outputs.assign(done.begin(), done.end());
  return outcome_.done_already = !done.empty();
}

std::optional<Picture> Conversion::decode() {
  Input& input = job_.input;
  if (!input.problem.empty()) throw Error(input.problem);
  const bool blank = shop_.queue.is_canvas();
  const Buffer file = blank        ? Buffer()
                      : job_.bytes ? std::move(*job_.bytes)
                                   : read_file(input.path);
  const bool claimed = input.format != nullptr;
  if (!blank) input.format = &format_of(file.bytes(), input.path);
  destination_ = destinations_.of(input, job_.frame);
  if (!claimed && !(job_.frame && shop_.recipe.clock.frames))
    destinations_.claim(destination_, input);
  if (is_done_already(file.bytes())) return std::nullopt;
  if (blank) return blank_picture(shop_.recipe);
  ImageAllocator allocator(shop_.recipe.limits, [&](std::size_t bytes) { lease_->add(bytes); });
  allocator.coming_shrink = [&](Size size) { return shop_.planner.first_shrink(size); };
  allocator.threads = threads_;
  const SpareCores::Claim core(shop_.renderer.spare_cores());
  return timed(shop_.options.profile, "decode",
               [&] { return decode_picture(file.bytes(), *input.format, allocator); });
}

void Conversion::run() {
  std::optional<Picture> picture = decode();
  if (!picture) return;
  const Format& format = *destination_.format;
  if (destinations_.in_place()) check_whole(*picture, format);
  if (job_.frame.value_or(0) > 0 && picture->frames.size() > 1 && !destinations_.to_stdout() &&
      !destinations_.keeps_frames_together(format, false)) {
    throw Error("it has several frames, and their names would be those of the stream's pictures");
  }
  const std::string left_out = picture->left_out;
  const std::int64_t pixels = picture->image().size().area();

  const bool in_stream = shop_.queue.is_stream();
  const std::size_t first =
      in_stream ? job_.number * static_cast<std::size_t>(shop_.recipe.clock.frames.value_or(1)) : 0;
  Renderer::Sequence own(shop_.renderer);
  Shot shot(std::move(*picture), format, shop_.recipe, shop_.planner,
            in_stream ? shop_.stream : own, first);
  outcome_.pixels = pixels * static_cast<std::int64_t>(shot.count());
  take_rendering_turn();
  if (shot.count() == 1 || destinations_.keeps_frames_together(format, shot.is_generated())) {
    Picture whole = shot.whole();
    end_rendering_turn();
    write_whole(std::move(whole));
  } else {
    write_frames(
        shot.count(), [&](std::size_t index) { return still(shot.shell(), shot.frame(index)); },
        shop_.recipe.pipeline.remembers());
  }
  if (record_ && !destinations_.in_place()) record_->write(Durability::kCached);
  outcome_.note = shot.note();
  if (!left_out.empty())
    outcome_.note +=
        fmt::format("{}the output lacks {}", outcome_.note.empty() ? "" : "; ", left_out);
}

void Conversion::write_whole(Picture picture) {
  if (!holds_frames(*destination_.format, picture)) {
    if (destinations_.in_place()) check_whole(picture, *destination_.format);
    return write_frames(
        picture.frames.size(),
        [&](std::size_t index) { return still(picture, std::move(picture.frames[index])); }, false);
  }
  const Buffer bytes = encode(std::move(picture), threads_);
  lease_.reset();
  deliver(destination_, bytes);
}

Destination Conversion::destination_of(std::size_t index, std::size_t count) const {
  Destination numbered = destinations_.of(job_.input, job_.frame.value_or(0) * count + index);
  if (numbered.path != destination_.path) destinations_.claim(numbered, job_.input);
  return numbered;
}

// Frames are rendered and encoded side by side, and leave in order, so memory stays flat.
void Conversion::write_frames(std::size_t count, const std::function<Picture(std::size_t)>& frame,
                              bool in_order) {
  Turns rendering;
  Turns writing;
  std::atomic<bool> failed = false;
  const auto make = [&](std::size_t index) {
    std::optional<Turns::Turn> turn;
    std::optional<Buffer> bytes;
    std::exception_ptr failure;
    try {
      if (in_order) turn.emplace(rendering, index);
      if (!failed && !shop_.queue.stopped()) {
        Picture picture = frame(index);
        turn.reset();
        bytes = encode(std::move(picture), 1);
      }
    } catch (...) {
      failure = std::current_exception();
    }
    turn.emplace(writing, index);
    if (failed) return;  // only the earliest frame's fault is told, whichever thread met one first
    try {
      if (failure) std::rethrow_exception(failure);
      if (bytes) deliver(destination_of(index, count), *bytes);
    } catch (...) {
      failed = true;
      throw;
    }
  };
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(count, static_cast<std::size_t>(threads_)), threads_, [&](std::size_t) {
    for (std::size_t index = 0; !failed && !shop_.queue.stopped() && (index = next++) < count;)
      make(index);
  });
}

Buffer Conversion::encode(Picture picture, int threads) const {
  const EncodeOptions options{shop_.recipe.quality, destination_.extension, threads};
  return timed(shop_.options.profile, "encode",
               [&] { return encode_picture(std::move(picture), *destination_.format, options); });
}

void Conversion::deliver(const Destination& destination, const Buffer& bytes) {
  if (record_) record_->add(destination.path, bytes.bytes());
  if (destinations_.in_place()) {
    // The record comes first: it is true of the file only once the file has been replaced.
    record_->write(Durability::kOnDisk);
    write_file(destination.path, bytes.bytes(), Durability::kOnDisk);
  } else if (!destinations_.to_stdout()) {
    write_file(destination.path, bytes.bytes());
  } else {
    take_writing_turn();
    if (shop_.queue.stopped()) return;
    try {
      if (!write_all(STDOUT_FILENO, bytes.bytes()))
        return shop_.queue.stop();  // the reader has all that it wants
    } catch (const Error& error) {
      shop_.queue.stop();  // half a picture spoils the stream
      throw error.within("cannot write to standard output");
    }
    if (!outcome_.outputs.empty()) return;
  }
  outcome_.outputs.push_back(destination.shown());
}

}  // namespace postfx
