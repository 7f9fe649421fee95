#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/recipe.h"
#include "compare/criteria.h"

namespace postfx {

/// One picture to render and hold against its golden.
struct Case {
  std::string name;  ///< Also the golden's path under expected/, less the extension.
  Path suite;
  Location location;
  Path input;  ///< Empty for a canvas.
  std::shared_ptr<const Recipe> recipe;
  const Format* format = nullptr;  ///< Of the golden. By default PNG, or EXR for floating point.
  bool format_is_default = true;
  Criteria criteria;

  /// Its file in a folder beside the suite.
  [[nodiscard]] Path file_in(std::string_view folder) const;
};

constexpr std::string_view kGoldenFolder = "expected";
constexpr std::string_view kFailureFolder = "failed";

/// What a case that sets no bounds of its own must meet: what drivers differ by, and no more.
Criteria driver_criteria();

/// The cases of a suite file. Every mistake is refused here, with its file, line and key.
std::vector<Case> read_suite(const Path& file);

/// Whether a TOML file means to be a suite, rather than some other program's settings.
bool looks_like_suite(const Path& file);

}  // namespace postfx
