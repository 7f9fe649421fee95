#pragma once

#include "batch/batch.h"
#include "batch/flow.h"
#include "batch/record.h"
#include "batch/shot.h"

namespace postfx {

/// What the jobs of one batch share.
struct Workshop {
  JobQueue& queue;
  const Recipe& recipe;
  Renderer& renderer;
  const BatchOptions& options;
  std::string fingerprint;  ///< Empty if no record is kept.
  Planner planner{recipe};
  Renderer::Sequence stream{renderer};
  MemoryBudget budget = {};
  Turns rendering = {};
  Turns writing = {};
};

/// One job, from its input's bytes to its outputs.
class Conversion {
 public:
  /// `threads` is how many its frames and their encoding may use.
  Conversion(Workshop& shop, Job job, int threads, Outcome& outcome);
  /// Takes whatever turns it has not, so that later jobs get theirs.
  ~Conversion();
  Conversion(const Conversion&) = delete;
  Conversion& operator=(const Conversion&) = delete;

  void run();
  /// Waits until all earlier jobs have written, if the order matters.
  void take_writing_turn();

 private:
  std::optional<Picture> decode();
  bool is_done_already(Bytes file);
  void take_rendering_turn();
  void end_rendering_turn();
  void write_whole(Picture picture);
  void write_frames(std::size_t count, const std::function<Picture(std::size_t)>& frame,
                    bool in_order);
  [[nodiscard]] Destination destination_of(std::size_t index, std::size_t count) const;
  [[nodiscard]] Buffer encode(Picture picture, int threads) const;
  void deliver(const Destination& destination, const Buffer& bytes);

  Workshop& shop_;
  Destinations& destinations_;
  Job job_;
  int threads_;
  Outcome& outcome_;
  Destination destination_;
  std::optional<MemoryBudget::Lease> lease_;
  std::optional<Record> record_;
  std::optional<Turns::Turn> rendering_turn_;
  bool had_rendering_turn_ = false;
  std::optional<Turns::Turn> writing_turn_;
};

}  // namespace postfx
