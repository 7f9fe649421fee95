#include "import/mpv/resources.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <regex>

#include "base/text.h"

namespace postfx::mpv {
namespace {

using enum TexelFormat::Sample;

constexpr int kLongestTable = 16384;

std::string hex_bytes(const Block& block) {
  std::string bytes;
  const std::string text = replaced(block.body, "\n", " ");
  for (std::string_view digits : words(text)) {
    for (; !digits.empty(); digits.remove_prefix(2)) {
      unsigned char byte = 0;
      if (digits.size() < 2 ||
          std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2) {
        throw Error(block.body_start, "the data must be pairs of hexadecimal digits");
      }
      bytes += static_cast<char>(byte);
    }
  }
  return bytes;
}

void require_length(const Block& block, std::size_t found, std::size_t wanted) {
  if (found == wanted) return;
  const Directive& first = block.directives.front();
  throw Error(first.where,
              fmt::format("{} needs {} bytes of data, and has {}", first.value, wanted, found));
}

Error storage_refusal(const Directive& directive) {
  return {directive.where,
          "STORAGE, which lets shaders write to a texture or buffer, is not supported"};
}

/// The data of a "16f" format is 32-bit floats; halves are "16hf".
TexelFormat format_of(const Directive& directive) {
  static const std::map<std::string_view, TexelFormat::Sample> kSamples = {
      {"8", kUnorm8},  {"16", kUnorm16}, {"16hf", kHalf},  {"16f", kFloat},
      {"32f", kFloat}, {"8u", kUint8},   {"16u", kUint16}, {"32u", kUint32},
      {"8i", kInt8},   {"16i", kInt16},  {"32i", kInt32}};
  const std::string_view channels =
      directive.value.substr(0, directive.value.find_first_not_of("rgba"));
  const auto found = kSamples.find(directive.value.substr(channels.size()));
  if (channels.empty() || !std::string_view("rgba").starts_with(channels) ||
      found == kSamples.end())
    throw Error(directive.where, fmt::format("the format '{}' is not supported", directive.value));
  return {found->second, static_cast<int>(channels.size())};
}

double number_at(const std::string& bytes, std::size_t offset, char kind) {
  const auto as = [&](auto number) {
    if (offset + sizeof number <= bytes.size())
      std::memcpy(&number, bytes.data() + offset, sizeof number);
    return static_cast<double>(number);
  };
  return kind == 'i' ? as(std::int32_t{}) : kind == 'u' ? as(std::uint32_t{}) : as(float{});
}

/// Reads a member by the rules of std140, from `end` on, and returns where it ends.
std::size_t add_member(const Directive& member, const std::string& bytes, std::size_t end,
                       Resource& buffer) {
  static const std::regex kForm(
      R"((float|u?int|[iu]?vec([234])|mat([234]))\s+([A-Za-z_]\w*)\s*(?:\[([1-9]\d{0,3})\])?;?)");
  const std::string text(member.value.substr(0, 256));
  std::smatch match;
  if (!std::regex_match(text, match, kForm))
    throw Error(member.where, "a member is written 'VAR vec2 name' or 'VAR float name[8]'");
  const auto count = [&](std::size_t group) {
    return match[group].matched ? std::stoul(match[group]) : 1;
  };
  const std::size_t rows = count(2) * count(3);
  const std::size_t vectors = count(3) * count(5);
  const bool is_padded = match[3].matched || match[5].matched;
  const std::size_t alignment = is_padded || rows > 2 ? 16 : 4 * rows;
  const std::size_t start = (end + alignment - 1) / alignment * alignment;
  Value& value = buffer.uniforms[match[4]];
  for (std::size_t i = 0; i < rows * vectors; ++i)
    value.push_back(number_at(bytes, start + i / rows * 16 + i % rows * 4, text[0]));
  buffer.declarations += fmt::format("uniform {};\n", replaced(text, ";", ""));
  return start + (is_padded ? 16 * vectors : 4 * rows);
}

/// Returns whether it is an ENUM.
bool read_type(const Directive& directive, Setting& setting) {
  std::vector<std::string_view> parts = words(directive.value);
  const bool is_enum = std::erase(parts, "ENUM") > 0;
  std::erase(parts, "DYNAMIC");
  if (std::erase(parts, "CONSTANT") > 0) setting.form = Setting::Form::kConstant;
  const std::string_view type = parts.size() == 1 ? parts[0] : directive.value;
  const std::vector<std::string> types = {"int", "DEFINE", "uint", "float"};
  const std::size_t index = Directive{directive.key, type, directive.where}.choice(
      {types.begin(), types.begin() + (is_enum ? 2 : 4)});
  if (type == "DEFINE") setting.form = Setting::Form::kMacro;
  setting.glsl_type = type == "DEFINE" ? "int" : types[index];
  setting.parameter.type = type == "float" ? Parameter::Type::kFloat : Parameter::Type::kInt;
  return is_enum;
}

}  // namespace

Resource parse_texture(const Block& block) {
  Sampling sampling{.linear = false};
  std::optional<TexelFormat> format;
  std::vector<int> sides = {1, 1};
  for (const Directive& directive : block.directives) {
    if (directive.key == "SIZE") {
      sides = directive.counts(1, 3, kLongestTable);
    } else if (directive.key == "FORMAT") {
      format = format_of(directive);
    } else if (directive.key == "FILTER") {
      sampling.linear = directive.choice({"NEAREST", "LINEAR"}) == 1;
    } else if (directive.key == "BORDER") {
      using enum Sampling::Wrap;
      sampling.wrap =
          std::array{kEdge, kRepeat, kMirror}.at(directive.choice({"CLAMP", "REPEAT", "MIRROR"}));
    } else if (directive.key == "STORAGE") {
      throw storage_refusal(directive);
    } else if (directive.key != "TEXTURE") {
      throw directive.unknown({"SIZE", "FORMAT", "FILTER", "BORDER"});
    }
  }
  if (!format) throw Error(block.directives[0].where, "a TEXTURE needs a FORMAT");
  const std::size_t dimensions = sides.size();
  sides.resize(3, 1);
  Table table{
      std::array{TextureShape::k1D, TextureShape::k2D, TextureShape::k3D}.at(dimensions - 1),
      {sides[0], sides[1]},
      sides[2],
      *format,
      hex_bytes(block)};
  require_length(block, table.bytes.size(),
                 static_cast<std::size_t>(table.size.area() * table.layers) * format->bytes());
  const std::string_view kind = format->sample >= kInt8 ? "i" : format->is_integer() ? "u" : "";
  return {fmt::format("uniform {0}sampler{1}D {2};\n#define {2}_tex(p) textureLod({2}, p, 0.0)\n",
                      kind, dimensions, block.directives[0].name()),
          Binding{std::make_shared<const Table>(std::move(table)), sampling}};
}

Resource parse_buffer(const Block& block) {
  Resource buffer;
  const std::string bytes = hex_bytes(block);
  std::size_t end = 0;
  for (const Directive& directive : block.directives) {
    if (directive.key == "STORAGE") throw storage_refusal(directive);
    if (directive.key == "VAR") {
      end = add_member(directive, bytes, end, buffer);
    } else if (directive.key != "BUFFER") {
      throw directive.unknown({"VAR"});
    }
  }
  require_length(block, bytes.size(), end);
  return buffer;
}

Setting parse_setting(const Block& block) {
  Setting setting{{block.directives[0].name(), ""}};
  Parameter& parameter = setting.parameter;
  bool is_enum = false;
  std::optional<double> least;
  std::optional<double> most;
  for (const Directive& directive : block.directives) {
    if (directive.key == "DESC") {
      parameter.help = directive.value;
    } else if (directive.key == "MINIMUM" || directive.key == "MAXIMUM") {
      (directive.key == "MINIMUM" ? least : most) = directive.numbers(1, 1)[0];
    } else if (directive.key == "TYPE") {
      is_enum = read_type(directive, setting);
    } else if (directive.key != "PARAM") {
      throw directive.unknown({"DESC", "TYPE", "MINIMUM", "MAXIMUM"});
    }
  }
  const std::string body = replaced(block.body, "\n", " ");
  if (setting.glsl_type.empty() || trimmed(body).empty())
    throw Error(block.directives[0].where,
                "a PARAM needs a TYPE, and its default on the next line");
  if (setting.glsl_type == "uint") least = std::max(0.0, least.value_or(0));
  const double largest = setting.glsl_type == "float" ? 1e30 : 2147483647;
  if (least || most) parameter.range = {least.value_or(-largest), most.value_or(largest)};
  if (is_enum) {
    parameter.type = Parameter::Type::kChoice;
    for (const std::string_view word : words(body))
      parameter.choices.push_back(Directive{"ENUM", word, block.body_start}.name());
  }
  parameter.preset = is_enum ? parameter.choices[0] : std::string(trimmed(body));
  try {
    std::ignore = parameter.parse(*parameter.preset);
  } catch (const Error& error) {
    throw error.within(block.body_start.text());
  }
  return setting;
}

}  // namespace postfx::mpv
