#pragma once

#include "image/picture.h"

namespace postfx::jpeg {

/// The type of a native block that goes after the picture.
constexpr std::string_view kTrailerBlock = "trailer";

/// Looks at what follows the picture, which ends at `end`. Previews, gain maps and padding may go,
/// and a phone's short notes are kept; anything else is noted as left out.
void read_trailer(Bytes file, std::size_t end, Picture& picture);

}  // namespace postfx::jpeg
