#include "import/retroarch/preset.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace postfx::retroarch {
namespace {

constexpr int kMostPasses = 64;  // RetroArch's own limit
constexpr int kDeepestReference = 16;
constexpr int kMostFiles = 256;
constexpr std::string_view kReference = "#reference";

struct Entry {
  std::string value;
  Location where;
};

using Entries = std::map<std::string, Entry, std::less<>>;

struct File {
  Entries entries;
  std::vector<Entry> references;
};

/// Up to the closing quote, or without an opening one, up to a blank or a comment.
std::string value_of(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with('"')) return std::string(text.substr(0, text.find_first_of(" \t#\"")));
  text.remove_prefix(1);
  const std::size_t quote = text.find('"');
  return std::string(trimmed(text.substr(0, quote != std::string::npos ? quote : text.find('#'))));
}

/// As in RetroArch, a line that is no assignment is passed over, and a key's first value counts.
File parse_file(std::string_view text, const Path& path) {
  File file;
  Location where{path.string()};
  for (const std::string_view raw : split(text, '\n')) {
    ++where.line;
    const std::string_view line = trimmed(raw);
    const std::size_t equals = line.find('=');
    if (line.starts_with(kReference) && words(line).front() == kReference) {
      file.references.push_back({value_of(line.substr(kReference.size())), where});
    } else if (equals < line.find('#')) {
      file.entries.emplace(trimmed(line.substr(0, equals)),
                           Entry{value_of(line.substr(equals + 1)), where});
    }
  }
  return file;
}

/// The file that an entry names. As in RetroArch, wildcards count only where they lead to one.
Path path_of(const Entry& entry) {
  const Path preset = entry.where.file;
  const std::map<std::string_view, std::string> wildcards = {
      {"$PRESET$", preset.stem().string()},
      {"$PRESET-DIR$",
       std::filesystem::absolute(preset).lexically_normal().parent_path().filename().string()},
      {"$CORE-REQ-ROT$", "CORE-REQ-ROT-0"},
      {"$VID-USER-ROT$", "VID-USER-ROT-0"},
      {"$VID-FINAL-ROT$", "VID-FINAL-ROT-0"},
      {"$SCREEN-ORIENT$", "SCREEN-ORIENT-0"}};
  std::string filled = entry.value;
  for (const auto& [wildcard, text] : wildcards) filled = replaced(filled, wildcard, text);
  const Path path = path_beside(preset, filled);
  return file_id(path) ? path : path_beside(preset, entry.value);
}

/// Adds each file after those that it refers to, so the first has the passes and the last word is
/// the outermost's.
void gather(std::string_view text, const Path& path, int depth, std::vector<Entries>& files) {
  File file = parse_file(text, path);
  for (const Entry& reference : file.references) {
    if (depth == kDeepestReference || std::ssize(files) > kMostFiles) {
      throw Error(reference.where,
                  fmt::format("#reference goes round in a circle, or past {} levels or {} files",
                              kDeepestReference, kMostFiles));
    }
    const Path other = path_of(reference);
    if (!file_id(other))
      throw Error(reference.where, fmt::format("there is no file '{}'", other.string()));
    gather(read_text_file(other), other, depth + 1, files);
  }
  files.push_back(std::move(file.entries));
}

/// The keys of the file that has the passes.
class Keys {
 public:
  explicit Keys(const Entries& entries) : entries_(entries) {}

  [[nodiscard]] const Entry* find(const std::string& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() || found->second.value.empty() ? nullptr : &found->second;
  }

  [[nodiscard]] std::string text(const std::string& key) const {
    return find(key) != nullptr ? find(key)->value : "";
  }

  [[nodiscard]] bool flag(const std::string& key, bool absent = false) const {
    const std::string word = text(key);
    return word == "true" || word == "1" || (absent && word != "false" && word != "0");
  }

  [[nodiscard]] double number(const std::string& key, double absent, double most) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return absent;
    const std::optional<double> number = leading_number(entry->value);
    if (number && *number >= 0 && *number <= most) return *number;
    throw Error(entry->where,
                fmt::format("{} must be a number from 0 to {}, not '{}'", key, most, entry->value));
  }

  /// RetroArch takes any other name for the default, and presets were tuned with that.
  [[nodiscard]] Sampling::Wrap wrap(const std::string& key) const {
    using enum Sampling::Wrap;
    const std::string name = text(key);
    if (name == "clamp_to_edge") return kEdge;
    return name == "repeat" ? kRepeat : name == "mirrored_repeat" ? kMirror : kBorder;
  }

 private:
  const Entries& entries_;
};

/// A key for both sides comes before the key for one.
std::string side_key(const Keys& keys, std::string_view stem, char axis, int index) {
  const std::string both = fmt::format("{}{}", stem, index);
  return keys.find(both) != nullptr ? both : fmt::format("{}_{}{}", stem, axis, index);
}

Scale scale_of(const Keys& keys, char axis, int index) {
  const double factor = keys.number(side_key(keys, "scale", axis, index), 1, 65536);
  const Entry* type = keys.find(side_key(keys, "scale_type", axis, index));
  if (type == nullptr) return {.factor = factor};
  const std::vector<std::string> names = {"source", "viewport", "absolute", "original"};
  const auto found = std::ranges::find(names, type->value);
  if (found == names.end()) {
    throw Error(type->where, fmt::format("unknown scale type '{}'{}", type->value,
                                         suggestion(type->value, names)));
  }
  return {static_cast<Scale::Of>(found - names.begin()), factor};
}

PresetPass pass_of(const Keys& keys, int index) {
  const auto key = [&](std::string_view stem) { return fmt::format("{}{}", stem, index); };
  const Entry* shader = keys.find(key("shader"));
  if (shader == nullptr) {
    throw Error(keys.find("shaders")->where, fmt::format("shaders is {}, and there is no {}",
                                                         keys.text("shaders"), key("shader")));
  }
  PresetPass pass{
      .shader = path_of(*shader),
      .named_at = shader->where,
      .input = {keys.flag(key("filter_linear")), keys.wrap(key("wrap_mode")),
                keys.flag(key("mipmap_input"))},
      .is_float = keys.flag(key("float_framebuffer")),
      .is_srgb = keys.flag(key("srgb_framebuffer")),
      .frame_count_mod = static_cast<int>(keys.number(key("frame_count_mod"), 0, 2147483647)),
      .alias = keys.text(key("alias"))};
  for (const char axis : {'x', 'y'}) {
    if (keys.find(side_key(keys, "scale_type", axis, index)) != nullptr)
      pass.scale = {scale_of(keys, 'x', index), scale_of(keys, 'y', index)};
  }
  return pass;
}

std::vector<Lookup> lookups_of(const Keys& keys, const std::vector<Entries>& files) {
  std::vector<Lookup> lookups;
  const std::string names = keys.text("textures");
  for (const std::string_view part : split(names, ';')) {
    const std::string name(trimmed(part));
    if (name.empty() || std::ranges::count(lookups, name, &Lookup::name) > 0) continue;
    const Entry* file = nullptr;
    for (const Entries& entries : files) {
      if (const Entry* entry = Keys(entries).find(name)) file = entry;
    }
    if (file == nullptr)
      throw Error(keys.find("textures")->where, fmt::format("the texture {} has no file", name));
    lookups.push_back({name,
                       path_of(*file),
                       {keys.flag(name + "_linear", true), keys.wrap(name + "_wrap_mode"),
                        keys.flag(name + "_mipmap")}});
  }
  return lookups;
}

}  // namespace

std::optional<double> leading_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const bool found =
      std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
  return found && std::abs(number) < 1e30 ? std::optional(number) : std::nullopt;
}

Path path_beside(const Path& file, std::string_view written) {
  const Path path = file.parent_path() / replaced(written, "\\", "/");
  // The short form reads better in messages, but ".." leads elsewhere after a link.
  const Path short_form = path.lexically_normal();
  return file_id(short_form) == file_id(path) ? short_form : path;
}

bool is_preset(std::string_view text, const Path& path) {
  const std::string extension = lowercase(path.extension().string());
  if (extension == ".glslp" || extension == ".slangp") return true;
  if (text.find("shader0") == std::string::npos && text.find(kReference) == std::string::npos)
    return false;
  const File file = parse_file(text, path);
  return !file.references.empty() ||
         (file.entries.contains("shaders") && file.entries.contains("shader0"));
}

Preset parse_preset(std::string_view text, const Path& path) {
  std::vector<Entries> files;
  gather(text, path, 0, files);
  const auto root = std::ranges::find_if(
      files, [](const Entries& entries) { return Keys(entries).find("shaders") != nullptr; });
  if (root == files.end())
    throw Error(Location{path.string()}, "a preset needs 'shaders = N', or a #reference to one");
  const Keys keys(*root);
  Preset preset;
  const auto count = static_cast<int>(keys.number("shaders", 0, kMostPasses));
  if (count == 0) throw Error(keys.find("shaders")->where, "the preset has no shaders");
  for (int index = 0; index < count; ++index) preset.passes.push_back(pass_of(keys, index));
  preset.lookups = lookups_of(keys, files);
  if (const double pass = leading_number(keys.text("feedback_pass")).value_or(-1);
      pass >= 0 && pass < count) {
    preset.feedback_pass = static_cast<std::size_t>(pass);
  }
  for (const Entries& entries : files) {
    for (const auto& [key, entry] : entries) {
      if (const std::optional<double> number = leading_number(entry.value))
        preset.numbers[key] = *number;
    }
  }
  return preset;
}

}  // namespace postfx::retroarch
