#pragma once

#include <string>

#include "image/image.h"

namespace postfx {

/// Whether the ICC profile describes grey pixels.
bool is_grey_profile(const std::string& icc);

/// Converts the pixels from their profile to sRGB. A damaged profile counts as sRGB, as in
/// browsers.
void convert_to_srgb(Image& image, const std::string& icc);

/// Turns an image whose four channels are inks into opaque sRGB: through the profile where it is
/// one for CMYK, else by simple subtraction. In `inverted` data 0 is full ink.
void convert_cmyk(Image& image, const std::string& icc, bool inverted);

}  // namespace postfx
