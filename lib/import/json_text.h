#pragma once

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "glsl/tokens.h"

namespace postfx {

/// Null where it is absent.
inline const nlohmann::json& member(const nlohmann::json& object, const char* key) {
  static const nlohmann::json kNull;
  return object.contains(key) ? object[key] : kNull;
}

/// Parses JSON that starts at `where`, and hands it to `read`. Broken JSON is refused with its
/// line, and a value of the wrong kind with the file.
template <class Read>
auto read_json(std::string_view text, const Location& where, Read read) {
  const auto cause = [](std::string_view what, std::string_view mark) {
    return std::string(what.substr(what.find(mark) + mark.size(), 200));
  };
  try {
    return read(nlohmann::json::parse(text, nullptr, true, true));
  } catch (const nlohmann::json::parse_error& error) {
    throw Error({where.file, where.line + glsl::line_at(text, error.byte - 1) - 1},
                "the JSON is broken: " + cause(error.what(), ": "));
  } catch (const nlohmann::json::exception& error) {
    throw Error(Location{where.file},
                "the JSON is not as the format has it: " + cause(error.what(), "] "));
  }
}

}  // namespace postfx
