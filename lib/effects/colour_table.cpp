#include "effects/colour_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "image/io.h"

namespace postfx {
namespace {

constexpr int kRowLength = 4096;

class CubeReader {
 public:
  explicit CubeReader(const Path& path) : where_{path.string(), 0} {}

  ColourTable read(std::string_view text) {
    for (std::string_view line : split(text, '\n')) {
      ++where_.line;
      const std::vector<std::string_view> fields = words(line.substr(0, line.find('#')));
      if (fields.empty()) continue;
      if (std::isalpha(static_cast<unsigned char>(fields[0][0])) != 0 &&
          !is_not_a_number(fields[0])) {
        read_keyword(lowercase(fields[0]), std::span(fields).subspan(1));
      } else {
        read_entry(fields);
      }
    }
    where_.line = 0;
    if (count_ == 0)
      throw Error(where_,
                  "expected a .cube table, with a LUT_3D_SIZE or LUT_1D_SIZE, or a Hald picture");
    if (filled_ < count_)
      throw Error(where_,
                  fmt::format("its size calls for {} entries, and it has {}", count_, filled_));
    for (const ColourTable::Part* part : {&table_.curves, &table_.cube}) {
      if (!std::ranges::equal(part->least, part->most, std::less{}))
        throw Error(where_, "its domain must end above where it starts");
    }
    table_.entries = std::make_shared<const Image>(std::move(entries_));
    return table_;
  }

 private:
  using Fields = std::span<const std::string_view>;

  static bool is_not_a_number(std::string_view field) {
    return lowercase(field) == "nan" || lowercase(field) == "inf";
  }

  [[nodiscard]] Value numbers(Fields fields, std::size_t count) const {
    Value value;
    for (const std::string_view field : fields) {
      if (const auto number = parse_number(field); number && std::abs(*number) < 1e37)
        value.push_back(*number);
    }
    if (fields.size() == count && value.size() == count) return value;
    const std::string found = fmt::to_string(fmt::join(fields, " "));
    throw Error(where_, fmt::format("expected {}, not '{}'{}", counted(count, "number"), found,
                                    found.find(',') == std::string::npos
                                        ? ""
                                        : "; decimals take a point, and spaces separate"));
  }

  void read_keyword(const std::string& keyword, Fields fields) {
    ColourTable::Part& part = keyword.starts_with("lut_1d") ? table_.curves : table_.cube;
    if (keyword == "lut_1d_size" || keyword == "lut_3d_size") {
      set_size(part, numbers(fields, 1).front());
    } else if (keyword == "domain_min") {
      table_.curves.least = table_.cube.least = numbers(fields, 3);
    } else if (keyword == "domain_max") {
      table_.curves.most = table_.cube.most = numbers(fields, 3);
    } else if (keyword == "lut_1d_input_range" || keyword == "lut_3d_input_range") {
      const Value range = numbers(fields, 2);
      part.least.assign(3, range[0]);
      part.most.assign(3, range[1]);
    } else if (keyword != "title") {
      throw Error(where_, fmt::format("expected TITLE, LUT_3D_SIZE, LUT_1D_SIZE, DOMAIN_MIN, "
                                      "DOMAIN_MAX or three numbers, not '{}'",
                                      keyword));
    }
  }

  void set_size(ColourTable::Part& part, double points) {
    if (part.points != 0 || filled_ > 0)
      throw Error(where_, "each size must be given once, before the entries");
    const int most = &part == &table_.curves ? 65536 : 256;
    if (points < 2 || points > most || points != std::floor(points)) {
      throw Error(where_, fmt::format("the size must be a whole number from 2 to {}", most));
    }
    part.points = static_cast<int>(points);
    count_ = table_.curves.points + table_.cube.points * table_.cube.points * table_.cube.points;
    entries_ = Image({.size = {std::min(count_, kRowLength), ceil_div(count_, kRowLength)},
                      .depth = Depth::kFloat});
  }

  void read_entry(Fields fields) {
    const Value colour = numbers(fields, 3);
    if (filled_ == count_) {
      throw Error(where_, count_ == 0 ? "expected LUT_3D_SIZE or LUT_1D_SIZE before the entries"
                                      : fmt::format("its size calls for only {} entries", count_));
    }
    float* entry = entries_.row<float>(0) + 4 * static_cast<std::ptrdiff_t>(filled_++);
    std::ranges::copy(colour, entry);
    entry[3] = 1;
  }

  Location where_;
  ColourTable table_;
  Image entries_;
  int count_ = 0;
  int filled_ = 0;
};

ColourTable read_hald(const Path& path) {
  ColourTable table;
  table.entries = std::make_shared<const Image>(std::move(read_picture(path).frames.front().image));
  const Size size = table.entries->size();
  const auto level = static_cast<int>(std::lround(std::cbrt(size.width)));
  if (level < 2 || size.width != size.height || level * level * level != size.width) {
    throw Error(Location{path.string()},
                fmt::format("a Hald picture is square, and its side a cube such as 512; this is {}",
                            to_string(size)));
  }
  table.cube.points = level * level;
  return table;
}

}  // namespace

ColourTable read_colour_table(const Path& path) {
  if (format_of_extension(path) != nullptr) return read_hald(path);
  return CubeReader(path).read(read_text_file(path));
}

}  // namespace postfx
