#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "base/shard.h"
#include "batch/destinations.h"
#include "batch/recipe.h"
#include "image/stream.h"

namespace postfx {

/// One picture to process.
struct Job {
  std::size_t number = 0;  ///< In the order of the inputs, from 0.
  Input input;
  std::optional<Buffer> bytes;       ///< For a picture from standard input.
  std::optional<std::size_t> frame;  ///< Its place in that stream, if its output is numbered.
};

/// Hands out a batch's pictures: the listed files, or what arrives on standard input.
class JobQueue {
 public:
  /// Finds the inputs and claims their outputs. Throws, before anything is written, if outputs
  /// collide or there is nothing to do.
  JobQueue(const std::vector<Path>& inputs, const OutputRequest& output, Shard shard,
           const Recipe& recipe);

  /// From any thread. Nothing at the end, or once stopped.
  std::optional<Job> next();
  void stop() { stopped_ = true; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Unknown for a stream.
  [[nodiscard]] std::optional<std::size_t> total() const;
  [[nodiscard]] std::size_t skipped() const { return inputs_.skipped; }
  [[nodiscard]] bool is_stream() const { return stream_.has_value(); }
  [[nodiscard]] bool is_canvas() const { return is_canvas_; }
  Destinations& destinations() { return destinations_; }

 private:
  void spare(const std::set<Path>& files);
  void spare_linked_files();
  void claim_outputs(Shard shard);
  std::size_t read_stdin(std::uint8_t* out, std::size_t size) const;
  std::optional<Job> next_from_stream(PictureStream& stream);

  bool is_canvas_;
  Inputs inputs_;
  Destinations destinations_;
  std::optional<PictureStream> stream_;
  std::mutex mutex_;
  std::size_t issued_ = 0;
  bool ended_ = false;
  std::atomic<bool> stopped_ = false;
};

}  // namespace postfx
