#include <fmt/format.h>

#include <memory>

#include "base/text.h"
#include "commands.h"
#include "compare/pairs.h"
#include "console.h"
#include "options.h"
#include "results.h"

namespace postfx::cli {
namespace {

struct CompareOptions {
  std::string expected;
  std::string actual;
  Settings criteria;
  std::string diff;
  Limits limits;
  Results results;
  int jobs = 0;
};

Criteria parse_criteria(const Settings& settings) {
  Criteria criteria;
  apply_settings(settings,
                 [&](const std::string& key, const std::string& text) { criteria.set(key, text); });
  criteria.check();
  return criteria;
}

Status compare(const CompareOptions& options) {
  const Pairs::Options how{parse_criteria(options.criteria), options.limits, options.diff,
                           options.results.wants_evidence(), options.jobs};
  const Pairs pairs(options.expected, options.actual, options.diff);
  ProtectedFiles inputs = pairs.inputs();
  if (const auto mask = options.criteria.find("ignore-mask"); mask != options.criteria.end())
    inputs.add(mask->second);
  inputs.refuse(options.diff);
  options.results.check(inputs);
  const auto verdicts =
      pairs.compare_all(how, [&](const Verdict& verdict) { options.results.tell(verdict); });
  if (pairs.skipped() > 0) complain(skipped_text(pairs.skipped()));
  return options.results.finish(verdicts, "pair");
}

}  // namespace

Action define_compare(CLI::App& command) {
  const auto options = std::make_shared<CompareOptions>();
  Settings& criteria = options->criteria;
  command.add_option("expected", options->expected, "A picture, or a folder of them")
      ->type_name("")
      ->required();
  command.add_option("actual", options->actual, "The same")->type_name("")->required();
  add_setting(command, criteria, "tolerance", "N",
              "Levels of 255 by which any pixel may differ [0]");
  add_setting(command, criteria, "allow", "N|P%", "Pixels that may be past the tolerance [0]");
  add_setting(command, criteria, "max-error", "N", "Levels that even those may not pass");
  add_setting(command, criteria, "metric", "pixelmatch|flip|ssim|psnr",
              "Judge the colour by another measure");
  add_setting(command, criteria, "threshold", "X", "Of that metric [0.1, 0.01, 0.99 and 45]");
  add_setting(command, criteria, "ignore", "X,Y,W,H", "A rectangle to leave out; may be repeated");
  add_setting(command, criteria, "ignore-mask", "FILE",
              "Leave out where this picture is neither black nor clear");
  command
      .add_option("--diff", options->diff,
                  "Draw the differences into a picture, or for folders a folder")
      ->type_name("PATH");
  options->results.add_options(command);
  add_jobs_option(command, options->jobs);
  add_limit_options(command, options->limits);
  command.footer("Example:\n  postfx compare expected/ actual/ --tolerance 1 --report report.html");
  return [options] { return compare(*options); };
}

}  // namespace postfx::cli
