#include "batch/name_pattern.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"

namespace postfx {

NamePattern::NamePattern(std::string pattern) : pattern_(std::move(pattern)) {
  Path sample;
  try {
    sample = name("stem", "ext");
  } catch (const fmt::format_error&) {
    throw Error(fmt::format("--name '{}' may hold only {{stem}}, {{ext}} and {{frame}} in braces",
                            pattern_));
  }
  if (sample.is_absolute() || !sample.has_filename() ||
      std::ranges::count(sample, Path("..")) > 0) {
    throw Error(fmt::format("--name '{}' must name a file inside the output folder", pattern_));
  }
}

std::string NamePattern::name(const std::string& stem, const std::string& extension,
                              std::optional<std::size_t> frame) const {
  if (pattern_.find("{}") != std::string::npos) throw fmt::format_error("no name in braces");
  Path path = fmt::format(fmt::runtime(pattern_), fmt::arg("stem", stem),
                          fmt::arg("ext", extension), fmt::arg("frame", frame.value_or(0)));
  if (frame && !has_frame()) {
    path.replace_extension(fmt::format(".{:04}{}", *frame, path.extension().string()));
  }
  return path.string();
}

}  // namespace postfx
