#include "suite/runner.h"

#include <fmt/format.h>

#include "batch/shot.h"
#include "image/io.h"
#include "suite/stamp.h"

namespace postfx {
namespace {

/// A case's result, as its golden would hold it.
class Render {
 public:
  Render(const Case& test, Renderer& renderer, const std::string& driver)
      : format_(*test.format),
        options_{test.recipe->quality, std::string(format_.extensions.front())} {
    const Recipe& recipe = *test.recipe;
    picture_ = test.input.empty() ? blank_picture(recipe) : read_picture(test.input, recipe.limits);
    if (test.format_is_default && !recipe.depth && is_floating(picture_.image().depth()) &&
        format_.name == "png") {
      throw Error(
          "a PNG golden would hide differences in its floating-point input; set format = \"exr\"");
    }
    Planner planner(recipe);
    Renderer::Sequence sequence(renderer);
    picture_ = Shot(std::move(picture_), format_, recipe, planner, sequence).whole();
    if (!holds_frames(format_, picture_))
      throw Error(
          fmt::format("its frames do not fit one {} file; set format = \"tiff\"", format_.name));
    // The input's notes are not under test, and do not belong in a repository.
    strip_metadata(picture_.metadata);
    stamp_renderer(picture_.metadata, format_, driver);
    // Other formats may round or compress, so it is the file that must be compared.
    if (format_.name != "png" || picture_.frames.size() > 1) {
      ImageAllocator allocator(recipe.limits);
      picture_ = decode_picture(file(), format_, allocator);
    }
  }

  [[nodiscard]] const Picture& picture() const { return picture_; }

  Bytes file() {
    if (file_.size() == 0) file_ = encode_picture(picture_.copy(), format_, options_);
    return file_.bytes();
  }

 private:
  const Format& format_;
  EncodeOptions options_;
  Picture picture_;
  Buffer file_;
};

class Runner {
 public:
  Runner(const RunOptions& options, const ProtectedFiles& inputs, Renderer& renderer)
      : options_(options), inputs_(inputs), renderer_(renderer) {
    const gl::DriverInfo info = renderer.driver();
    driver_ = stampable(fmt::format("{}, OpenGL {}", info.renderer, info.version));
  }

  void run(const Case& test, int threads, Verdict& verdict) const {
    const Path golden_path = test.file_in(kGoldenFolder);
    const Path kept = test.file_in(kFailureFolder);
    verdict.expected_path = golden_path;
    if (file_id(golden_path) && file_id(golden_path) == file_id(test.input)) {
      throw Error("its input is its own golden, so it would prove nothing");
    }
    remove_old_render(kept);
    Render render(test, renderer_, driver_);

    std::optional<Picture> golden;
    Comparison comparison;
    try {
      if (!file_id(golden_path))
        throw Error(fmt::format("there is no golden {}", golden_path.string()));
      golden = read_picture(golden_path, test.recipe->limits);
      comparison = compare(*golden, render.picture(), test.criteria, threads);
    } catch (const Error& error) {
      comparison.failure = error.what();
    }
    verdict.measures = comparison.measures;
    if (comparison.failure.empty()) return;
    verdict.fail(comparison.failure + other_renderer(golden));
    if (options_.evidence)
      verdict.evidence =
          gather_evidence(golden ? &*golden : nullptr, &render.picture(), comparison);

    // A golden that even this render would fail against must not be written.
    const bool updates = options_.update &&
                         compare(render.picture(), render.picture(), test.criteria).failure.empty();
    verdict.actual_path = updates ? golden_path : kept;
    inputs_.refuse(verdict.actual_path);
    write_file(verdict.actual_path, render.file());
    if (updates) verdict.state = Verdict::State::kUpdated;
  }

 private:
  [[nodiscard]] std::string other_renderer(const std::optional<Picture>& golden) const {
    const std::string maker = golden ? stamped_renderer(golden->metadata) : "";
    if (maker.empty() || maker == driver_) return "";
    return fmt::format("; the golden is from another renderer, {}, and this is {}", maker, driver_);
  }

  /// So that failed/ shows the last run. Only a file that an earlier run left is removed.
  void remove_old_render(const Path& kept) const {
    if (!file_id(kept) || inputs_.holds(kept)) return;
    try {
      if (!stamped_renderer(read_picture(kept).metadata).empty()) std::filesystem::remove(kept);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): then it is not ours
    }
  }

  const RunOptions& options_;
  const ProtectedFiles& inputs_;
  Renderer& renderer_;
  std::string driver_;
};

}  // namespace

std::vector<Verdict> run_cases(const std::vector<Case>& cases, const RunOptions& options,
                               const ProtectedFiles& inputs, Renderer& renderer,
                               const std::function<void(const Verdict&)>& report) {
  const Runner runner(options, inputs, renderer);
  std::vector<Verdict> verdicts(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    verdicts[i].name = cases[i].name;
    verdicts[i].group = cases[i].suite;
  }
  const auto judge = [&](std::size_t index, int threads, Verdict& verdict) {
    runner.run(cases[index], threads, verdict);
  };
  judge_all(verdicts, options.jobs, judge, report);
  return verdicts;
}

}  // namespace postfx
