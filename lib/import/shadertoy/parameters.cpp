#include "import/shadertoy/parameters.h"

#include <fmt/format.h>

#include "image/io.h"

namespace postfx::shadertoy {
namespace {

using Kind = Channel::Kind;
using Type = Parameter::Type;

Parameter picture_parameter(const Channel& channel, const std::string& name) {
  const std::string otherwise = channel.kind == Kind::kInput ? "the input"
                                : channel.kind == Kind::kStock
                                    ? fmt::format("the stand-in '{}'", channel.stock->name)
                                : channel.kind == Kind::kEmpty ? "black"
                                                               : "a stand-in must be chosen";
  Parameter parameter{name, fmt::format("What the channel reads; without one, {}.", otherwise),
                      Type::kPicture};
  if (channel.stock != nullptr && channel.stock->shape == TextureShape::kCube) {
    parameter.help = fmt::format("An equirectangular panorama; without one, {}.", otherwise);
    parameter.type = Type::kFile;
    parameter.load = [](const std::string& text, const Path& folder) {
      return std::any(cube_of_panorama(read_picture(folder / text).image()));
    };
  }
  return parameter;
}

void add_bare_settings(std::size_t index, std::vector<Parameter>& parameters) {
  const auto add = [&](std::string_view name, std::string_view help,
                       std::vector<std::string> choices) {
    parameters.push_back({fmt::format("{}{}", name, index),
                          fmt::format("iChannel{}'s {}", index, help),
                          Type::kChoice,
                          {},
                          {},
                          std::move(choices)});
  };
  std::vector<std::string> names;
  for (const Stock& stock : all_stock()) names.emplace_back(stock.name);
  add("stock", "stand-in for one of the site's own textures.", names);
  add("filter", "filter: linear for a picture, and mipmap for a stand-in.",
      {"nearest", "linear", "mipmap"});
  add("wrap", "edges: clamp for a picture, and repeat for a stand-in.", {"clamp", "repeat"});
}

}  // namespace

std::string channel_name(const Tab& tab, std::size_t index) {
  return fmt::format("{}{}iChannel{}", tab.letter, tab.letter.empty() ? "" : "_", index);
}

std::vector<Parameter> channel_parameters(const Tab& tab, const Code& code, bool is_bare) {
  std::vector<Parameter> parameters;
  for (std::size_t index = 0; index < tab.channels.size(); ++index) {
    const Channel& channel = tab.channels.at(index);
    const bool is_volume = channel.stock != nullptr && channel.stock->shape == TextureShape::k3D;
    if (channel.kind == Kind::kBuffer || is_volume ||
        !code.mentions(fmt::format("iChannel{}", index)))
      continue;
    parameters.push_back(picture_parameter(channel, channel_name(tab, index)));
    if (is_bare) add_bare_settings(index, parameters);
  }
  return parameters;
}

Channel chosen_channel(const Use& use, const Tab& tab, std::size_t index) {
  const auto choice = [&](std::string_view name) -> std::optional<std::size_t> {
    const auto found = use.arguments.find(fmt::format("{}{}", name, index));
    if (found == use.arguments.end() || !found->second.value) return std::nullopt;
    return static_cast<std::size_t>(found->second.value->front());
  };
  Channel channel = tab.channels.at(index);
  const auto picture = use.arguments.find(channel_name(tab, index));
  if (picture == use.arguments.end()) return channel;
  if (const auto stock = choice("stock")) {
    if (picture->second.is_set())
      throw Error::fatal(fmt::format("give iChannel{0}= or stock{0}=, not both", index));
    channel = {.kind = Kind::kStock,
               .stock = &all_stock()[*stock],
               .sampling = {true, Sampling::Wrap::kRepeat, true}};
  } else if (channel.kind == Kind::kUnknown && !picture->second.is_set()) {
    throw Error::fatal(
        fmt::format("it needs iChannel{0}=, a picture file or @LABEL, or else a stand-in such as "
                    "stock{0}=noise",
                    index));
  }
  if (const auto filter = choice("filter"))
    channel.sampling = {*filter >= 1, channel.sampling.wrap, *filter == 2};
  if (const auto wrap = choice("wrap"))
    channel.sampling.wrap = *wrap == 0 ? Sampling::Wrap::kEdge : Sampling::Wrap::kRepeat;
  return channel;
}

}  // namespace postfx::shadertoy
