#include "image/modules/exr.h"

const postfx::Codec postfx_codec = {postfx::exr::decode, postfx::exr::encode,
                                    [] { return std::string(OPENEXR_PACKAGE_STRING); }};
