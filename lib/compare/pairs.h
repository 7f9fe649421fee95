#pragma once

#include <optional>
#include <vector>

#include "base/protected_files.h"
#include "compare/verdict.h"
#include "image/codec.h"

namespace postfx {

/// Two files, or the pictures of two folder trees, paired by their paths within them.
class Pairs {
 public:
  struct Options {
    Criteria criteria;
    Limits limits;
    Path diff;  ///< Where difference pictures go: a file for two files, else a folder.
    bool evidence = false;
    int jobs = 1;
  };

  /// Throws if there is nothing to compare. `output` is a folder that is not entered.
  Pairs(const Path& expected, const Path& actual, const Path& output);

  [[nodiscard]] std::size_t skipped() const { return skipped_; }
  [[nodiscard]] const ProtectedFiles& inputs() const { return inputs_; }

  std::vector<Verdict> compare_all(const Options& options,
                                   const std::function<void(const Verdict&)>& report) const;

 private:
  struct Pair {
    Path name;
    bool has_expected = false;
    bool has_actual = false;
  };

  void compare_one(const Pair& pair, const Options& options, int threads, Verdict& verdict) const;

  Path expected_;
  Path actual_;
  bool folders_;
  std::vector<Pair> pairs_;
  std::size_t skipped_ = 0;
  ProtectedFiles inputs_;
};

}  // namespace postfx
