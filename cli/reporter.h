#pragma once

#include "batch/batch.h"
#include "commands.h"
#include "progress.h"

namespace postfx::cli {

/// Tells the user what becomes of each file of a batch.
class Reporter {
 public:
  struct Style {
    bool json = false;
    bool dry_run = false;
    bool resume = false;
  };

  Reporter(const Style& style, JobQueue& queue);

  void report(const Outcome& outcome);
  Status finish();

 private:
  /// JSON then has standard error to itself.
  [[nodiscard]] bool json_on_stderr() const { return style_.json && destinations_.to_stdout(); }
  void print_json(const Outcome& outcome) const;

  Style style_;
  const Destinations& destinations_;
  std::optional<std::size_t> total_;
  std::size_t skipped_;
  std::size_t done_already_ = 0;
  std::size_t succeeded_ = 0;
  std::size_t failed_ = 0;
  Progress progress_;
};

}  // namespace postfx::cli
