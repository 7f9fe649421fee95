#include "reporter.h"

#include <fmt/format.h>

#include "base/text.h"
#include "console.h"
#include "report/json.h"

namespace postfx::cli {

Reporter::Reporter(const Style& style, JobQueue& queue)
    : style_(style),
      destinations_(queue.destinations()),
      total_(queue.total()),
      skipped_(queue.skipped()),
      progress_(queue.total()) {}

void Reporter::report(const Outcome& outcome) {
  const bool ok = outcome.error.empty();
  ++(ok ? succeeded_ : failed_);
  done_already_ += outcome.done_already ? 1 : 0;
  const std::string& message = ok ? outcome.note : outcome.error;
  if (style_.json || style_.dry_run || !message.empty()) progress_.clear();
  if (style_.json) print_json(outcome);
  if (!message.empty() && !json_on_stderr()) complain(printable(outcome.input + ": " + message));
  if (style_.dry_run && !style_.json && ok) {
    for (const std::string& output : outcome.outputs)
      print(printable(outcome.input + " -> " + output) + "\n");
  }
  progress_.advance(outcome.pixels);
}

Status Reporter::finish() {
  progress_.clear();
  std::vector<std::string> counts;
  if (failed_ > 0 && failed_ + succeeded_ > 1) {
    counts.push_back(fmt::format("{} of {} pictures failed", failed_, failed_ + succeeded_));
  }
  if (failed_ > 0 && total_ > failed_ + succeeded_)
    counts.push_back(fmt::format("{} not started", *total_ - failed_ - succeeded_));
  if (done_already_ > 0 && destinations_.in_place() && !style_.resume) {
    counts.push_back(
        fmt::format("skipped {} that these passes made; to apply them twice, delete {}/",
                    counted(done_already_, "picture"), kRecordFolder));
  }
  if (skipped_ > 0) counts.push_back(skipped_text(skipped_));
  if (!counts.empty() && !json_on_stderr()) complain(fmt::to_string(fmt::join(counts, "; ")));
  return failed_ > 0 ? kSomeFailed : kAllWell;
}

void Reporter::print_json(const Outcome& outcome) const {
  Json line = {{"input", outcome.input},
               {"output", outcome.outputs.empty() ? Json() : Json(outcome.outputs.front())},
               {"ok", outcome.error.empty()},
               {"error", outcome.error.empty() ? Json() : Json(outcome.error)}};
  if (outcome.outputs.size() > 1) line["outputs"] = outcome.outputs;
  if (outcome.done_already) line["skipped"] = true;
  if (!outcome.note.empty()) line["note"] = outcome.note;
  (json_on_stderr() ? print_error : print)(json_text(line) + "\n");
}

}  // namespace postfx::cli
