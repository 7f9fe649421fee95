#pragma once

// OpenEXR through its own library. OpenImageIO 2.4 refuses luminance-chroma files.

#include <ImfHeader.h>

#include "image/modules/module.h"

namespace postfx::exr {

Picture decode(Bytes file, const Format& format, ImageAllocator& allocator);
Buffer encode(const Picture& picture, const Format& format, const EncodeOptions& options);

/// The file's names for red, green, blue and alpha. Grey has only the first, and perhaps the last.
using ChannelNames = std::array<std::string, 4>;

Metadata read_attributes(const Imf::Header& header, const ChannelNames& names);
/// The header of the file that the metadata came from, without channels; else a plain one.
Imf::Header header_from(const Metadata& metadata);
/// The names that were read if they suit the image, else the usual ones.
ChannelNames names_for(const Description& image, const Metadata& metadata);

}  // namespace postfx::exr
