#pragma once

#include <span>
#include <string>

#include "base/embedded_file.h"
#include "compare/verdict.h"

namespace postfx {

/// One page that holds everything, failures first. It shows the evidence in the verdicts.
std::string html_report(std::span<const Verdict> verdicts);

/// The files of report/page. The build generates the definition.
std::span<const EmbeddedFile> report_page_files();

}  // namespace postfx
