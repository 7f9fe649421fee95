#include <fmt/format.h>

#include <memory>

#include "commands.h"
#include "console.h"
#include "options.h"
#include "results.h"
#include "suite/collection.h"
#include "suite/runner.h"

namespace postfx::cli {
namespace {

struct TestOptions {
  std::vector<std::string> suites;
  std::vector<std::string> filters;
  std::string shard = "0/1";
  bool update = false;
  Results results;
  DeviceOptions device;
  int jobs = 0;
};

Status test(const TestOptions& options) {
  if (options.suites.empty()) throw Error("name the suites: TOML files, or folders that hold them");
  const Shard shard = Shard::parse(options.shard);
  Renderer renderer(options.device.parse());
  renderer.start();
  const Collection collection = Collection::find({options.suites.begin(), options.suites.end()});
  ProtectedFiles inputs;
  for (const Case& test : collection.cases) {
    inputs.add(test.suite);
    inputs.add(test.input);
    for (const Path& file : test.recipe->files()) inputs.add(file);
  }
  options.results.check(inputs);

  const std::vector<Verdict> verdicts =
      run_cases(collection.select(options.filters, shard),
                {options.update, options.results.wants_evidence(), options.jobs}, inputs, renderer,
                [&](const Verdict& verdict) { options.results.tell(verdict); });
  for (const Path& file : collection.not_suites)
    complain(printable(file.string()) + ": skipped, since it holds no [[case]]");
  for (const Path& file : collection.unused_goldens())
    complain(printable(file.string()) + ": no case uses this golden");
  const Status status = options.results.finish(verdicts, "case");
  if (std::ranges::any_of(verdicts, [](const Verdict& verdict) {
        return verdict.failed() && !verdict.actual_path.empty();
      })) {
    complain(fmt::format("the renders are in {}/ beside the suite; --update makes them the goldens",
                         kFailureFolder));
  }
  return status;
}

}  // namespace

Action define_test(CLI::App& command) {
  const auto options = std::make_shared<TestOptions>();
  add_paths(command, "suites", options->suites, "TOML files, or folders that hold them");
  command.add_flag("--update", options->update,
                   "Rewrite the goldens that fail, and write the missing ones");
  command
      .add_option("--filter", options->filters,
                  "Run only the cases whose names hold this, or match it; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  add_shard_option(command, options->shard);
  options->results.add_options(command);
  add_jobs_option(command, options->jobs);
  options->device.add_to(command);
  command.footer(
      "A suite:\n"
      "  [[case]]\n"
      "  name = \"glow\"    # the golden is expected/glow.png, beside the suite\n"
      "  input = \"inputs/scene.png\"\n"
      "  passes = [\"contrast:1.2\", \"bloom:sigma=8\"]");
  return [options] { return test(*options); };
}

}  // namespace postfx::cli
