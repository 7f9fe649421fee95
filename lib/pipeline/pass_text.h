#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace postfx {

/// The parts of `NAME[:VALUE][:KEY=VALUE]...`.
struct PassText {
  struct Argument {
    std::string key;  ///< Empty for a bare value.
    std::string value;

    bool operator==(const Argument&) const = default;
  };

  std::string name;
  std::vector<Argument> arguments;
};

/// `\:` is a literal colon, and nothing inside parentheses separates.
PassText parse_pass_text(std::string_view text);

}  // namespace postfx
