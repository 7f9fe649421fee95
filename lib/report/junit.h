#pragma once

#include <span>
#include <string>

#include "compare/verdict.h"

namespace postfx {

/// JUnit XML, with a test suite for each group.
std::string junit_report(std::span<const Verdict> verdicts);

}  // namespace postfx
