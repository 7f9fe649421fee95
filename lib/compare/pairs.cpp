#include "compare/pairs.h"

#include <fmt/format.h>

#include <map>

#include "base/error.h"
#include "base/threads.h"
#include "image/inputs.h"
#include "image/io.h"

namespace postfx {
namespace {

bool is_folder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

/// One side of a pair, or why it cannot be had.
struct Side {
  std::optional<Picture> picture;
  std::string problem;

  [[nodiscard]] const Picture* get() const { return picture ? &*picture : nullptr; }
};

Side read_side(const Path& path, const Limits& limits) {
  try {
    Side side{read_picture(path, limits), ""};
    return side;
  } catch (const Error& error) {
    return {std::nullopt, error.what()};
  }
}

void write_difference(const Path& path, const Image& expected, const Marks& marks) {
  const Format* format = format_of_extension(path);
  if (format == nullptr || !format->holds(Depth::kUint8)) {
    throw Error(fmt::format("cannot write {}: a difference needs an 8-bit format, such as .png",
                            path.string()));
  }
  write_file(path, encode_picture(Picture(difference_image(expected, marks)), *format, {}).bytes());
}

}  // namespace

Pairs::Pairs(const Path& expected, const Path& actual, const Path& output)
    : expected_(expected), actual_(actual), folders_(is_folder(expected) || is_folder(actual)) {
  if (!folders_) {
    pairs_.push_back({actual, true, true});
    inputs_.add(expected);
    inputs_.add(actual);
    return;
  }
  std::map<Path, Pair> by_name;
  for (const bool is_expected : {true, false}) {
    const Path& root = is_expected ? expected : actual;
    if (!is_folder(root)) {
      throw Error(fmt::format("{} {}; compare takes two files or two folders", root.string(),
                              file_id(root) ? "is not a folder" : "does not exist"));
    }
    if (!output.empty() && file_id(output) == file_id(root)) {
      throw Error(
          fmt::format("the differences cannot go into {}, which is being compared", root.string()));
    }
    // One tree may lie inside the other.
    const Inputs found = find_inputs({root}, {output, is_expected ? actual : expected});
    skipped_ += found.skipped;
    for (const Input& input : found.files) {
      Pair& pair = by_name[input.relative];
      pair.name = input.relative;
      (is_expected ? pair.has_expected : pair.has_actual) = true;
      inputs_.add(input.path);
    }
  }
  for (const auto& [name, pair] : by_name) pairs_.push_back(pair);
  if (pairs_.empty()) throw Error("nothing to compare: neither folder holds a picture");
}

void Pairs::compare_one(const Pair& pair, const Options& options, int threads,
                        Verdict& verdict) const {
  verdict.expected_path = folders_ ? expected_ / pair.name : expected_;
  verdict.actual_path = folders_ ? actual_ / pair.name : actual_;
  Side expected{std::nullopt, "extra: there is no " + verdict.expected_path};
  Side actual{std::nullopt, "missing: there is no " + verdict.actual_path};
  parallel_for(2, threads, [&](std::size_t side) {
    if (side == 0 && pair.has_expected) expected = read_side(verdict.expected_path, options.limits);
    if (side == 1 && pair.has_actual) actual = read_side(verdict.actual_path, options.limits);
  });

  Comparison comparison;
  if (expected.picture && actual.picture) {
    comparison = compare(*expected.picture, *actual.picture, options.criteria, threads);
    verdict.measures = comparison.measures;
    const std::string& unread = std::max(expected.picture->left_out, actual.picture->left_out);
    if (!unread.empty()) verdict.message = fmt::format("not compared: {}", unread);
  } else {
    comparison.failure = expected.picture ? actual.problem : expected.problem;
  }
  if (!comparison.failure.empty()) verdict.fail(comparison.failure);
  if (verdict.failed() && options.evidence)
    verdict.evidence = gather_evidence(expected.get(), actual.get(), comparison);

  if (options.diff.empty() || !comparison.marks || !expected.picture ||
      (folders_ && !verdict.failed()))
    return;
  Path path = folders_ ? options.diff / pair.name : options.diff;
  if (folders_ && path.extension() != ".png") path += ".png";
  inputs_.refuse(path);
  write_difference(path, expected.picture->frames[comparison.frame].image, *comparison.marks);
}

std::vector<Verdict> Pairs::compare_all(const Options& options,
                                        const std::function<void(const Verdict&)>& report) const {
  std::vector<Verdict> verdicts(pairs_.size());
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    verdicts[i].name = pairs_[i].name;
    verdicts[i].group = "compare";
  }
  const auto judge = [&](std::size_t index, int threads, Verdict& verdict) {
    compare_one(pairs_[index], options, threads, verdict);
  };
  judge_all(verdicts, options.jobs, judge, report);
  return verdicts;
}

}  // namespace postfx
