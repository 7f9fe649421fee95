#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace postfx::cli {

using Json = nlohmann::ordered_json;

/// JSON cannot hold bytes that are not UTF-8, as some file names are; each becomes U+FFFD.
inline std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace postfx::cli
