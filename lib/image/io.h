#pragma once

#include <optional>

#include "image/codec.h"

namespace postfx {

// The picture rules that hold for every format, above the codecs.

/// The format of a file's bytes. Throws if they are no picture.
const Format& format_of(Bytes file, const Path& path);

/// Decodes, and turns every frame upright.
Picture decode_picture(Bytes file, const Format& format, ImageAllocator& allocator);

/// Reads and decodes a file. Errors name it.
Picture read_picture(const Path& path, const Limits& limits = {});

/// What pixels like these become in a file of this format: the depth asked for, else the nearest
/// to their own that loses least, in the encoding that goes with it. `alpha` says whether the
/// format can hold any.
Description stored_form(const Description& pixels, const Format& format,
                        std::optional<Depth> depth);

/// Whether the frames fit one file of this format.
bool holds_frames(const Format& format, const Picture& picture);

/// Removes all metadata that does not describe colour.
void strip_metadata(Metadata& metadata);

/// Converts the pixels to sRGB and drops what described their colour.
void convert_to_srgb(Picture& picture);

/// Encodes frames that are already in their stored form, with metadata that is true of them.
Buffer encode_picture(Picture picture, const Format& format, const EncodeOptions& options);

}  // namespace postfx
