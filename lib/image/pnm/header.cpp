#include "image/pnm/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace postfx::pnm {
namespace {

constexpr int kLargestSide = 1 << 28;
constexpr int kLargestSample = 65535;

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Thrown within this file where the text runs out.
struct Incomplete {};

class HeaderWords {
 public:
  explicit HeaderWords(std::string_view text) : text_(text), words_(text) {}

  /// A word counts only once something follows it.
  std::string_view next() {
    const std::string_view word = words_.next();
    if (words_.position() == text_.size()) throw Incomplete{};
    return word;
  }

  /// One blank ends the header. Text-mode programs on Windows make that two, all through.
  [[nodiscard]] std::size_t end() const {
    const std::size_t at = words_.position();
    const bool crlf =
        text_[at] == '\r' && text_.substr(0, at).find("\r\n") != std::string_view::npos;
    if (crlf && at + 1 == text_.size()) throw Incomplete{};
    return at + (crlf && text_[at + 1] == '\n' ? 2 : 1);
  }

 private:
  std::string_view text_;
  Words words_;
};

void read_pam_fields(HeaderWords& words, Header& header) {
  for (std::string_view key = words.next(); key != "ENDHDR"; key = words.next()) {
    if (key == "WIDTH") header.size.width = parse_count(words.next(), kLargestSide, "width");
    if (key == "HEIGHT") header.size.height = parse_count(words.next(), kLargestSide, "height");
    if (key == "DEPTH") header.channels = parse_count(words.next(), 4, "channel count");
    if (key == "MAXVAL") header.white = parse_count(words.next(), kLargestSample, "largest value");
    if (key == "TUPLTYPE" && words.next().starts_with("CMYK")) {
      throw Error("it is a CMYK PAM file, which cannot be read");
    }
  }
}

void read_fields(HeaderWords& words, char kind, Header& header) {
  header.size.width = parse_count(words.next(), kLargestSide, "width");
  header.size.height = parse_count(words.next(), kLargestSide, "height");
  header.channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
  header.text = kind <= '3';
  if (kind == '1' || kind == '4') {
    header.samples = Header::Samples::kBits;
  } else if (kind == 'f' || kind == 'F') {
    const std::optional<double> scale = parse_number(words.next());
    if (!scale) throw Error("its scale is not a number");
    header.samples = Header::Samples::kFloats;
    header.order = *scale < 0 ? Endian::kLittle : Endian::kBig;
  } else {
    header.white = parse_count(words.next(), kLargestSample, "largest value");
  }
}

}  // namespace

std::string_view Words::next(std::size_t longest) {
  while (position_ < text_.size() && (is_blank(text_[position_]) || text_[position_] == '#')) {
    position_ = text_[position_] == '#'
                    ? std::min(text_.find_first_of("\r\n", position_), text_.size())
                    : position_ + 1;
  }
  const std::size_t start = position_;
  while (position_ < text_.size() && position_ - start < longest && !is_blank(text_[position_]) &&
         text_[position_] != '#') {
    ++position_;
  }
  return text_.substr(start, position_ - start);
}

int parse_count(std::string_view word, int largest, std::string_view what) {
  if (word.empty()) throw Error("the file is truncated");
  int value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc() || end != word.end() || value < 0 || value > largest) {
    throw Error(fmt::format("its {} is not a whole number from 0 to {}", what, largest));
  }
  return value;
}

std::size_t Header::row_bytes() const {
  const auto count = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(channels);
  if (samples == Samples::kBits) return (count + 7) / 8;
  return count * (samples == Samples::kFloats ? 4 : white > 255 ? 2 : 1);
}

std::size_t Header::raster_bytes() const {
  return row_bytes() * static_cast<std::size_t>(size.height);
}

std::optional<Header> read_header(std::string_view start) {
  try {
    HeaderWords words(start);
    const std::string_view magic = words.next();
    if (magic.size() != 2 || magic[0] != 'P' ||
        std::string_view("1234567fF").find(magic[1]) == std::string_view::npos) {
      throw Error("expected a PNM header, which starts with P1 to P7");
    }
    Header header;
    if (magic[1] == '7') {
      read_pam_fields(words, header);
    } else {
      read_fields(words, magic[1], header);
    }
    if (header.channels == 0 || header.white == 0) {
      throw Error("its channel count or largest value is 0");
    }
    header.length = words.end();
    return header;
  } catch (const Incomplete&) {
    return std::nullopt;
  }
}

}  // namespace postfx::pnm
