#pragma once

#include <string>
#include <string_view>

namespace postfx {

/// Text from a field that old programs fill with Latin-1 and new ones with UTF-8.
std::string as_utf8(std::string_view text);

}  // namespace postfx
