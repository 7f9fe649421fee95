#pragma once

// The head of a kernel that resamples.

#include <map>
#include <string>

#include "plan/emitter.h"

namespace postfx {

/// Whether `columns` is best computed straight from the input of `rows`, which it reads. That
/// repeats reads between blocks, and stores nothing in between, so it suits all but a strong
/// shrink.
bool resample_together(const Step& rows, const Step& columns);

Block resample_block(Axis axis);

/// Returns an expression for each pixel of the block.
std::map<Point, std::string> write_resample(PassId head, Emitter& out,
                                            const Emitter::Origin& block);

}  // namespace postfx
