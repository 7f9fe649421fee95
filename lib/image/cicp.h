#pragma once

#include <optional>

#include "image/picture.h"

namespace postfx {

/// Colour as video describes it, by the code points of ITU-T H.273. AVIF and HEIC use them.
struct Cicp {
  int primaries = 1;  ///< BT.709, as in sRGB.
  int transfer = 13;  ///< sRGB.
};

/// An ICC profile that means the same; empty for sRGB. That of HDR (PQ or HLG) rolls the highlights
/// off to fit below white.
std::string profile_of(Cicp cicp);

/// Keeps the code points for a file of the same format, and their profile for every other use.
void describe_by_cicp(Metadata& metadata, Cicp cicp);

/// What `describe_by_cicp` kept. A file that gets these needs no profile.
std::optional<Cicp> kept_cicp(const Metadata& metadata);

}  // namespace postfx
