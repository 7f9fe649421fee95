#pragma once

// What every importer does as a host, whichever program it stands in for.

#include "graph/effect.h"

namespace postfx {

/// `--size`, or else the input's size.
Size viewport_of(const Use& use);

/// For a host's last target, where that is "8-bit": the source's own depth, so that none is lost.
TexelFormat display_format(const Use& use);

/// With an alpha of 1.
PassId made_opaque(PassGraph& graph, PassId picture);

/// `result` with the input's transparency in place of its own alpha. It costs nothing if the input
/// has none and `result` is an `opaque` pass.
PassId with_input_alpha(const Use& use, PassId result);

}  // namespace postfx
