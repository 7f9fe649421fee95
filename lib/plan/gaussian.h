#pragma once

#include <vector>

#include "plan/plan.h"

namespace postfx {

/// Appends the steps that carry out a GaussianOp; the last is its result. A wide blur runs on a
/// reduced picture, so that its cost does not grow with sigma.
void append_gaussian(const Step& gaussian, std::vector<Step>& steps);

}  // namespace postfx
