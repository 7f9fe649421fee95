#include "results.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "console.h"
#include "image/format.h"
#include "report/html.h"
#include "report/json.h"
#include "report/junit.h"

namespace postfx::cli {

void Results::add_options(CLI::App& command) {
  command.add_option("--report", html_, "Write a web page that shows the failures")
      ->type_name("FILE");
  command.add_option("--junit", junit_, "Write JUnit XML")->type_name("FILE");
  command.add_flag("--json", json_, "Print a line of JSON for each result");
}

void Results::check(const ProtectedFiles& inputs) const {
  for (const std::string& path : {html_, junit_}) {
    if (path.empty()) continue;
    inputs.refuse(path);
    if (format_of_extension(path) != nullptr)
      throw Error(fmt::format("{} is a picture's name, not a report's", path));
  }
  if (!html_.empty() && html_ == junit_) throw Error("--report and --junit name the same file");
}

void Results::tell(const Verdict& verdict) const {
  if (json_) {
    print(json_text(json_of(verdict)) + "\n");
  } else if (!verdict.message.empty()) {
    const char* state = verdict.failed()                            ? "FAILED"
                        : verdict.state == Verdict::State::kUpdated ? "updated"
                                                                    : "passed";
    std::vector<std::string> lines;  // a compiler's log has several
    for (const std::string_view line : split(verdict.message, '\n'))
      lines.push_back(printable(line));
    print(fmt::format("{} {}: {}\n", state, printable(verdict.name), fmt::join(lines, "\n  ")));
  }
}

Status Results::finish(std::span<const Verdict> verdicts, std::string_view noun) const {
  if (!html_.empty()) write_file(html_, bytes_of(html_report(verdicts)));
  if (!junit_.empty()) write_file(junit_, bytes_of(junit_report(verdicts)));
  const auto failed = std::ranges::count_if(verdicts, &Verdict::failed);
  if (failed > 0 && verdicts.size() > 1)
    complain(fmt::format("{} of {} failed", failed, counted(verdicts.size(), noun)));
  return failed > 0 ? kSomeFailed : kAllWell;
}

}  // namespace postfx::cli
