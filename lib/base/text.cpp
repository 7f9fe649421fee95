#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/error.h"

namespace postfx {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  while (!(text = trimmed(text)).empty()) {
    found.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    text.remove_prefix(found.back().size());
  }
  return found;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string normalised_text(std::string_view raw) {
  if (raw.find('\0') != std::string_view::npos) {
    throw Error("it is not UTF-8 text; if it was saved as UTF-16, save it as UTF-8");
  }
  if (raw.starts_with("\xEF\xBB\xBF")) raw.remove_prefix(3);
  std::string text;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (raw.substr(i, 2) != "\r\n") text += raw[i] == '\r' ? '\n' : raw[i];
  }
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string to_string(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::optional<Size> parse_size(std::string_view text) {
  const std::string lower = lowercase(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  const auto side = [](std::string_view word) {
    const double value = parse_number(word).value_or(0);
    return value >= 1 && value < 1e9 && value == std::floor(value) ? static_cast<int>(value) : 0;
  };
  const Size size{side(sides.front()), side(sides.back())};
  if (sides.size() != 2 || size.area() == 0) return std::nullopt;
  return size;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
  constexpr std::size_t kMostListed = 16;
  if (known.empty()) return "";
  const std::string lower = lowercase(unknown);
  const auto distance = [&](const std::string& name) { return edit_distance(lower, name); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, lower.size() / 3)) {
    return fmt::format("; did you mean '{}'?", nearest);
  }
  if (known.size() > kMostListed) return "";
  return fmt::format("; expected {}{}", known.size() > 1 ? "one of " : "", fmt::join(known, ", "));
}

}  // namespace postfx
