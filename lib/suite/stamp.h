#pragma once

#include <string>

#include "image/format.h"
#include "image/picture.h"

namespace postfx {

/// Records which renderer made a picture, in whatever kind of note its format has.
void stamp_renderer(Metadata& metadata, const Format& format, const std::string& renderer);

/// What `stamp_renderer` recorded, or nothing.
std::string stamped_renderer(const Metadata& metadata);

/// The name as a stamp gives it back: without the marks that XML and stamps reserve.
std::string stampable(std::string renderer);

}  // namespace postfx
