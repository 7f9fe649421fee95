#pragma once

#include <functional>
#include <optional>
#include <string>

#include "compare/compare.h"

namespace postfx {

/// A PNG file that shows part of a picture.
struct Exhibit {
  Point at;
  std::string png;  ///< Empty if there is nothing to show.
};

/// What a reader needs to see of a failure. Most failures touch a small area, so the actual picture
/// is kept as a patch on the expected one where both have one size.
struct Evidence {
  Exhibit expected;
  Exhibit actual;
  bool actual_is_patch = false;
  Exhibit marks;  ///< Transparent where the pixels are equal.
};

/// The result for one pair of files, or for one case of a suite.
struct Verdict {
  enum class State { kPassed, kFailed, kUpdated };

  std::string name;
  std::string group;  ///< The suite.
  std::string expected_path;
  std::string actual_path;
  State state = State::kPassed;
  std::string message;
  std::optional<Measures> measures;
  Evidence evidence;
  double seconds = 0;

  [[nodiscard]] bool failed() const { return state == State::kFailed; }
  void fail(std::string why) {
    state = State::kFailed;
    message = std::move(why);
  }
};

/// Either picture may be null, if it is missing.
Evidence gather_evidence(const Picture* expected, const Picture* actual,
                         const Comparison& comparison);

/// The expected image in faint grey: red where it failed, amber where a difference was tolerated,
/// and blue where it was ignored.
Image difference_image(const Image& expected, const Marks& marks);

/// Calls `judge(index, threads, verdict)` for each verdict, several at once, and times it. Whatever
/// it throws fails that verdict. `report` hears of the verdicts in their order, as they are ready.
void judge_all(std::vector<Verdict>& verdicts, int jobs,
               const std::function<void(std::size_t, int, Verdict&)>& judge,
               const std::function<void(const Verdict&)>& report);

}  // namespace postfx
