#include "base/shard.h"

#include <fmt/format.h>

#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace postfx {

Shard Shard::parse(std::string_view text) {
  const auto read = [](std::string_view word, std::size_t& number) {
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && end == word.end();
  };
  const std::vector<std::string_view> parts = split(text, '/');
  Shard shard;
  if (parts.size() != 2 || !read(parts[0], shard.index) || !read(parts[1], shard.count) ||
      shard.index >= shard.count) {
    throw Error(fmt::format("--shard must be I/N with I from 0 to N-1, not '{}'", text));
  }
  return shard;
}

}  // namespace postfx
