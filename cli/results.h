#pragma once

#include <CLI/CLI.hpp>
#include <span>
#include <string>

#include "base/protected_files.h"
#include "commands.h"
#include "compare/verdict.h"

namespace postfx::cli {

/// How `compare` and `test` tell their verdicts: as lines, JSON, JUnit XML and a page.
class Results {
 public:
  void add_options(CLI::App& command);
  /// Refuses, before any work, to write a report over an input.
  void check(const ProtectedFiles& inputs) const;

  [[nodiscard]] bool wants_evidence() const { return !html_.empty(); }

  /// As soon as it is known.
  void tell(const Verdict& verdict) const;
  /// Writes the reports. `noun` is what a verdict is about.
  [[nodiscard]] Status finish(std::span<const Verdict> verdicts, std::string_view noun) const;

 private:
  bool json_ = false;
  std::string html_;
  std::string junit_;
};

}  // namespace postfx::cli
