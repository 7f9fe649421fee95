#pragma once

#include <string>
#include <vector>

#include "batch/recipe.h"

namespace postfx {

/// 128 bits, in hexadecimal.
std::string hash_of(Bytes bytes);

/// Changes with the passes, the files that they read, and any option that shapes a result.
std::string fingerprint_of(const Recipe& recipe);

/// What a recipe made of one input, as a file in the hidden folder beside the outputs. Each input
/// has a file of its own, so shards need no coordination.
class Record {
 public:
  /// `output` is the name that the result has if it is one file.
  Record(const std::string& fingerprint, const Path& output, Bytes input);

  /// The outputs that an earlier run made of this input, if all are still as it left them.
  [[nodiscard]] std::vector<Path> finished_outputs() const;
  /// For a file that is its own output: whether it is what this recipe made.
  [[nodiscard]] bool input_is_a_result() const;

  void add(const Path& output, Bytes bytes);
  void write(Durability durability) const;

 private:
  Path folder_;
  Path file_;
  std::string input_hash_;
  std::string outputs_;
};

}  // namespace postfx
