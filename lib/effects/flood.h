#pragma once

#include "graph/draw.h"

namespace postfx {

/// Red in the result is 1 wherever a chain of touching pixels with green above 0 leads to one with
/// red above 0, however long the chain. It reads one input.
DrawOp flood(Size size);

}  // namespace postfx
