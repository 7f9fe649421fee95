#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace postfx {

/// ASCII only, whatever the locale.
std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// The parts between runs of blanks.
std::vector<std::string_view> words(std::string_view text);
/// With every `from` turned into `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// UTF-8 as any editor saves it, without its byte-order mark and with "\n" for line ends.
std::string normalised_text(std::string_view raw);

/// The whole text as a finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// "640x480".
std::string to_string(Size size);

/// The reverse; nothing unless both sides are whole numbers from 1 up.
std::optional<Size> parse_size(std::string_view text);

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// The end of a message about an unknown name: the nearest of `known` where one is near, else
/// all of them where they are few.
std::string suggestion(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace postfx
