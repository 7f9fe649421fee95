#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "compare/verdict.h"

namespace postfx {

using Json = nlohmann::ordered_json;

/// JSON cannot hold bytes that are not UTF-8, as some file names are; each becomes U+FFFD.
std::string json_text(const Json& value);

/// A number that is not known or not finite is null, as is the PSNR of equal pictures.
Json json_of(const Verdict& verdict);

}  // namespace postfx
