#include "import/shadertoy/toy.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/foreign.h"
#include "glsl/include.h"
#include "import/json_text.h"

namespace postfx::shadertoy {
namespace {

using Json = nlohmann::json;
using Kind = Channel::Kind;

/// The site's exports and its API spell some keys differently, and ids as text or as numbers.
std::string field(const Json& object, const char* key, const char* other = "") {
  const auto found = object.contains(key) ? object.find(key) : object.find(other);
  if (found == object.end() || found->is_structured() || found->is_null()) return "";
  return found->is_string() ? found->get<std::string>() : found->dump();
}

/// The ids of buffers A to D, in exports and in the API.
std::string letter_of(const std::string& id) {
  static const std::map<std::string, std::string> kLetters = {
      {"4dXGR8", "A"}, {"XsXGR8", "B"}, {"4sXGR8", "C"}, {"XdfGR8", "D"},
      {"257", "A"},    {"258", "B"},    {"259", "C"},    {"260", "D"}};
  const auto found = kLetters.find(id);
  if (found == kLetters.end())
    throw Error(fmt::format("'{}' is not the id of a buffer from A to D", id));
  return found->second;
}

Channel read_channel(const Json& input, bool has_video) {
  const std::string type = field(input, "type", "ctype");
  const std::string path = field(input, "filepath", "src");
  const Json& sampler = member(input, "sampler");
  const std::string filter = field(sampler, "filter");
  Channel channel{.kind = Kind::kStock,
                  .sampling = {filter == "linear" || filter == "mipmap" || filter.empty(),
                               field(sampler, "wrap") == "repeat" ? Sampling::Wrap::kRepeat
                                                                  : Sampling::Wrap::kEdge,
                               filter == "mipmap"},
                  .upright = field(sampler, "vflip") != "false",
                  .srgb = field(sampler, "srgb") == "true",
                  .plays = type == "video" || type.starts_with("music")};
  if (type == "buffer") {
    return {.kind = Kind::kBuffer,
            .buffer = letter_of(field(input, "id")),
            .sampling = channel.sampling};
  }
  if (type == "cubemap" && path.find("/previz/cubemap") != std::string::npos)
    throw Error("it reads the Cube A tab, and postfx does not draw cube maps");
  channel.stock = type == "keyboard"                           ? &stock_named("keyboard")
                  : type == "mic" || type.starts_with("music") ? &stock_named("silence")
                                                               : stock_at(path);
  if (channel.stock != nullptr) return channel;
  if (type == "cubemap" || type == "volume" || (type == "texture" && has_video)) {
    channel.stock = &stock_named(type == "cubemap" ? "sky" : type == "volume" ? "volume" : "stone");
  } else if (type == "texture" || type == "video" || type == "webcam") {
    channel.kind = Kind::kInput;
  } else {
    throw Error(fmt::format("postfx has no channels of the type '{}'", type));
  }
  return channel;
}

bool plays_video(const Json& pass) {
  return std::ranges::any_of(member(pass, "inputs"), [](const Json& input) {
    const std::string type = field(input, "type", "ctype");
    return type == "video" || type == "webcam";
  });
}

glsl::Source code_of(const Json& pass, const Path& path, const std::string& tab) {
  return glsl::source_of(normalised_text(pass.at("code").get_ref<const std::string&>()),
                         fmt::format("{} ({})", path.string(), tab));
}

Tab read_tab(const Json& pass, glsl::Source code, const Path& path, bool has_video) {
  Tab tab{field(pass, "type") == "image" ? "" : letter_of(field(pass.at("outputs").at(0), "id")),
          std::move(code)};
  tab.code.append(code_of(pass, path, tab.letter.empty() ? "Image" : "Buffer " + tab.letter));
  for (const Json& input : member(pass, "inputs")) {
    const int index = input.at("channel").get<int>();
    if (index < 0 || index > 3) throw Error(fmt::format("there is no channel {}", index));
    tab.channels.at(static_cast<std::size_t>(index)) = read_channel(input, has_video);
  }
  return tab;
}

Toy read_toy(const Json& root, const Path& path) {
  const Json& passes = root.at("renderpass");
  const bool has_video = std::ranges::any_of(passes, plays_video);
  const Json& info = member(root, "info");
  Toy toy{field(info, "name"), "", {}};
  if (const std::string author = field(info, "username"); !author.empty())
    toy.notes = "By " + author + ".\n";
  glsl::Source common;
  for (const Json& pass : passes) {
    const std::string type = field(pass, "type");
    if (type == "common") common.append(code_of(pass, path, "Common"));
    if (type == "sound") toy.notes += "Its Sound tab is not played.\n";
    if (!glsl::Names{"common", "sound", "cubemap", "buffer", "image"}.contains(type))
      throw Error(fmt::format("postfx has no passes of the type '{}'", type));
  }
  // The site runs the buffers in the order of the list, whatever their letters.
  for (const std::string_view type : {"buffer", "image"}) {
    for (const Json& pass : passes) {
      if (field(pass, "type") != type) continue;
      Tab tab = read_tab(pass, common, path, has_video);
      if (std::ranges::count(toy.tabs, tab.letter, &Tab::letter) > 0)
        throw Error("it has the same tab twice");
      toy.tabs.push_back(std::move(tab));
    }
  }
  if (toy.tabs.empty() || !toy.tabs.back().letter.empty()) throw Error("it has no Image tab");
  return toy;
}

}  // namespace

bool is_export(std::string_view text) {
  if (text.find("\"renderpass\"") == std::string_view::npos) return false;
  const std::vector<glsl::Token> tokens = glsl::tokenize(text);  // past any comment
  return !tokens.empty() && tokens.front().is_one_of("{[");
}

Toy read_export(std::string_view text, const Path& path) {
  return read_json(text, {path.string(), 1}, [&](const Json& file) {
    try {
      const Json& inner = file.contains("shaders") ? file["shaders"] : file;
      if (inner.is_array() && inner.size() != 1)
        throw Error(
            fmt::format("it holds {}; save one to a file", counted(inner.size(), "shader")));
      const Json& root = inner.is_array() ? inner[0] : inner;
      return read_toy(root.contains("Shader") ? root["Shader"] : root, path);
    } catch (const Error& error) {
      throw error.within(path.string());
    }
  });
}

Toy read_bare(std::string_view text, const Path& path) {
  Tab tab{"", glsl::expand_includes(text, path)};
  tab.channels.fill({Kind::kUnknown});
  tab.channels[0].kind = Kind::kInput;
  return {"", "", {std::move(tab)}, true};
}

}  // namespace postfx::shadertoy
