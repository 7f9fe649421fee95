#pragma once

#include <gmock/gmock.h>

#include "postfx/postfx.h"

namespace postfx {

// NOLINTBEGIN(readability-identifier-naming): GoogleTest's names

inline void PrintTo(const Bitmap& bitmap, std::ostream* out) {
  *out << "a picture of " << bitmap.width() << "x" << bitmap.height();
}

class GoldenMatcher {
 public:
  using is_gtest_matcher = void;

  GoldenMatcher(std::filesystem::path golden, Options options)
      : golden_(std::move(golden)), options_(std::move(options)) {}

  bool MatchAndExplain(const Bitmap& actual, std::ostream* explanation) const {
    const Difference difference = check_golden(golden_, actual, options_);
    if (explanation != nullptr) *explanation << difference.message;
    return difference.passed;
  }
  void DescribeTo(std::ostream* out) const { *out << "matches the golden " << golden_; }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "differs from the golden " << golden_;
  }

 private:
  std::filesystem::path golden_;
  Options options_;
};

/// `EXPECT_THAT(bitmap, MatchesGolden("golden/teapot.png"))`, by the rules of `check_golden`.
inline ::testing::Matcher<const Bitmap&> MatchesGolden(const std::filesystem::path& golden,
                                                       const Options& options = {}) {
  return GoldenMatcher(golden, options);
}

// NOLINTEND(readability-identifier-naming)

}  // namespace postfx
