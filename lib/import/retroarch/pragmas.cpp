#include "import/retroarch/pragmas.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "import/retroarch/preset.h"

namespace postfx::retroarch {
namespace {

constexpr int kDeepestInclude = 32;
constexpr std::size_t kMostBytes = std::size_t{16} << 20;

/// By its Vulkan name.
std::optional<TexelFormat> format_named(std::string_view name) {
  using enum TexelFormat::Sample;
  if (name == "R8G8B8A8_SRGB") return TexelFormat{kSrgb8};
  if (name == "A2B10G10R10_UNORM_PACK32") return TexelFormat{kUnorm10};
  if (name == "A2B10G10R10_UINT_PACK32") return TexelFormat{kUint16};  // holds every such value
  struct Kind {
    int bits;
    std::string_view suffix;
    TexelFormat::Sample sample;
  };
  for (const auto& [bits, suffix, sample] : {Kind{8, "UNORM", kUnorm8},
                                             {16, "UNORM", kUnorm16},
                                             {16, "SFLOAT", kHalf},
                                             {32, "SFLOAT", kFloat},
                                             {8, "UINT", kUint8},
                                             {16, "UINT", kUint16},
                                             {32, "UINT", kUint32},
                                             {8, "SINT", kInt8},
                                             {16, "SINT", kInt16},
                                             {32, "SINT", kInt32}}) {
    if (name == fmt::format("R{0}_{1}", bits, suffix)) return TexelFormat{sample, 1};
    if (name == fmt::format("R{0}G{0}_{1}", bits, suffix)) return TexelFormat{sample, 2};
    if (name == fmt::format("R{0}G{0}B{0}A{0}_{1}", bits, suffix)) return TexelFormat{sample};
  }
  return std::nullopt;
}

/// `text` is `NAME "label" default min max [step]`.
Knob knob_of(std::string_view text, const Location& where) {
  const std::vector<std::string_view> parts = split(text, '"');
  std::vector<double> numbers;
  for (const std::string_view word : words(parts.size() > 2 ? parts[2] : "")) {
    if (const std::optional<double> number = leading_number(word)) numbers.push_back(*number);
  }
  if (numbers.empty() || words(parts[0]).size() != 1)
    throw Error(where, "a parameter is written: #pragma parameter NAME \"label\" default min max");
  Knob knob{
      std::string(trimmed(parts[0])), std::string(trimmed(parts[1])), numbers[0], {-1e30, 1e30}};
  if (numbers.size() > 2) knob.range = {numbers[1], numbers[2]};
  return knob;
}

class Reader {
 public:
  explicit Reader(Shader& shader) : shader_(shader) {}

  void read(std::string_view text, const Path& path, int depth) {
    bytes_ += text.size() + 1024;  // so that empty files count
    if (depth > kDeepestInclude || bytes_ > kMostBytes) {
      throw Error(Location{path.string()},
                  fmt::format("#include goes round in a circle, or past {} levels or {} MiB",
                              kDeepestInclude, kMostBytes >> 20));
    }
    Location start{path.string(), 1};
    const char* copied = text.data();
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      const std::string_view content = trimmed(line);
      if (!content.starts_with("#pragma") && !content.starts_with("#include")) continue;
      add({copied, line.data()}, start);
      if (!obey(content, {start.file, number}, depth)) add(line, {start.file, number});
      copied = std::min(line.data() + line.size() + 1, text.data() + text.size());
      start.line = number + 1;
    }
    add({copied, text.data() + text.size()}, start);
  }

  Stages stages;

 private:
  void add(std::string_view lines, const Location& origin) {
    if (stage_ != "fragment") stages.vertex.append(lines, origin);
    if (stage_ != "vertex") stages.fragment.append(lines, origin);
  }

  /// False for a line that is the compiler's.
  bool obey(std::string_view line, const Location& where, int depth) {
    const std::vector<std::string_view> parts = words(line);
    const std::string_view name = parts.size() > 2 && parts[0] == "#pragma" ? parts[1] : "";
    if (name == "parameter") {
      shader_.knobs.push_back(knob_of({parts[2].data(), line.data() + line.size()}, where));
      return true;
    }
    if (shader_.language != Language::kSlang) return false;
    if (line.starts_with("#include") || name == "include_optional") {
      include(line, name.empty(), where, depth);
    } else if (name == "stage") {
      stage_ = parts[2];
      if (stage_ != "vertex" && stage_ != "fragment")
        throw Error(where, fmt::format("a stage is vertex or fragment, not '{}'", stage_));
    } else if (name == "name") {
      shader_.alias = parts[2];
    } else if (name == "format") {
      shader_.format = format_named(parts[2]);
      if (!shader_.format) throw Error(where, fmt::format("unknown format '{}'", parts[2]));
    } else {
      return false;
    }
    return true;
  }

  void include(std::string_view line, bool is_needed, const Location& where, int depth) {
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() < 3) throw Error(where, "an included file's name goes in double quotes");
    const Path path = path_beside(where.file, parts[1]);
    if (file_id(path)) {
      read(read_text_file(path), path, depth + 1);
    } else if (is_needed) {
      throw Error(where, fmt::format("there is no file '{}'", path.string()));
    }
  }

  Shader& shader_;
  std::string stage_;  ///< Empty for both.
  std::size_t bytes_ = 0;
};

}  // namespace

Stages read_pragmas(std::string_view text, const Path& path, Shader& shader) {
  Reader reader(shader);
  reader.read(text, path, 0);
  return std::move(reader.stages);
}

}  // namespace postfx::retroarch
