#include "import/shadertoy/shadertoy.h"

#include <fmt/format.h>

#include <algorithm>

#include "import/host.h"
#include "import/shadertoy/parameters.h"
#include "import/web_shader.h"

namespace postfx {
namespace {

using namespace shadertoy;
using Kind = Channel::Kind;

struct Shader {
  std::string name;
  Toy toy;
  std::vector<Code> codes;  ///< One for each tab.

  [[nodiscard]] bool mentions(std::string_view word) const {
    return std::ranges::any_of(codes, [&](const Code& code) { return code.mentions(word); });
  }
};

Value sized(Size size, int depth = 1) {
  return {static_cast<double>(size.width), static_cast<double>(size.height),
          static_cast<double>(depth)};
}

/// The passes of one frame.
class FrameBuilder {
 public:
  FrameBuilder(const Shader& shader, const Use& use)
      : shader_(shader), use_(use), size_(viewport_of(use)) {
    uniforms_ = {{"iResolution", sized(size_)}, {"iSampleRate", {44100}}};
    if (shader.mentions("iMouse")) {
      // With two numbers, the button is held where it was pressed.
      Value& mouse = uniforms_["iMouse"] = use.arguments.at("iMouse").value.value_or(Value(4));
      if (mouse.size() == 2) mouse = {mouse[0], mouse[1], mouse[0], -mouse[1]};
    }
    constexpr std::array kClock = {"iTime",  "iTimeDelta", "iFrameRate",
                                   "iFrame", "iDate",      "iChannelTime"};
    if (std::ranges::none_of(kClock, [&](const char* word) { return shader.mentions(word); }))
      return;
    const Moment& moment = use.graph.moment();
    time_ = moment.time;
    uniforms_["iTime"] = {moment.time};
    uniforms_["iTimeDelta"] = {moment.delta};
    uniforms_["iFrameRate"] = {1 / moment.delta};
    uniforms_["iFrame"] = {static_cast<double>(moment.frame)};
    (uniforms_["iDate"] = glsl::date_at(moment.time))[1] -= 1;  // the site counts months from 0
  }

  PassId add() {
    PassId result = 0;
    for (std::size_t index = 0; index < shader_.codes.size(); ++index) {
      const Tab& tab = shader_.toy.tabs[index];
      result = buffers_[tab.letter] = add_tab(tab, shader_.codes[index]);
      if (recalled_.contains(tab.letter))
        use_.graph.memories.push_back({key_of(tab.letter), result, {}, kWebSpace});
    }
    return with_input_alpha(use_, result);
  }

 private:
  [[nodiscard]] std::string key_of(const std::string& letter) const {
    return use_.key + "/" + letter;
  }

  /// This frame's result if the buffer has run, and else the last frame's.
  PassId buffer(const std::string& letter) {
    if (!buffers_.contains(letter)) {
      recalled_.insert(letter);
      buffers_[letter] = use_.graph.add({.label = "previous Buffer " + letter,
                                         .operation = RecallOp{key_of(letter), size_, {}},
                                         .space = kWebSpace,
                                         .alpha = Adds::kMaybe,
                                         .is_data = true});
    }
    return buffers_[letter];
  }

  PassId as_loaded(PassId picture, const Channel& channel) {
    if (!channel.upright) picture = use_.apply("flip:vertical", picture);
    if (!channel.srgb) return picture;
    return use_.graph.add({"sRGB texture", PointOp::from_library("pf_decode", {}), {picture}});
  }

  /// What the channel reads, and its size.
  std::pair<Binding, Value> bind(Pass& pass, const Channel& channel, const Argument& given) {
    if (given.picture || channel.kind == Kind::kInput || channel.kind == Kind::kBuffer) {
      const PassId picture = channel.kind == Kind::kBuffer
                                 ? buffer(channel.buffer)
                                 : as_loaded(given.picture.value_or(use_.input), channel);
      return {bind_input(pass, picture, channel.sampling), sized(use_.graph.size_of(picture))};
    }
    if (channel.kind != Kind::kStock) return {{stock_named("black").table(false)}, Value(3)};
    const auto table = given.loaded.has_value()
                           ? std::any_cast<std::shared_ptr<const Table>>(given.loaded)
                           : channel.stock->table(channel.upright);
    return {{table, channel.sampling},
            sized(table->size, table->shape == TextureShape::k3D ? table->layers : 1)};
  }

  PassId add_tab(const Tab& tab, const Code& code) {
    const bool is_image = tab.letter.empty();
    Pass pass{
        .label = is_image ? shader_.name : fmt::format("{} Buffer {}", shader_.name, tab.letter),
        .operation = {},
        .space = kWebSpace,
        .opaque = is_image,
        .is_data = !is_image};
    std::array<Channel, 4> channels;
    std::array<TextureShape, 4> shapes{};
    for (std::size_t i = 0; i < channels.size(); ++i) {
      channels.at(i) = chosen_channel(use_, tab, i);
      if (channels.at(i).stock != nullptr) shapes.at(i) = channels.at(i).stock->shape;
    }
    Draw draw = code.draw(shapes);
    draw.uniforms = uniforms_;
    for (std::size_t i = 0; i < channels.size(); ++i) {
      const auto given = use_.arguments.find(channel_name(tab, i));
      const auto [binding, size] =
          bind(pass, channels.at(i), given == use_.arguments.end() ? Argument{} : given->second);
      draw.textures[fmt::format("iChannel{}", i)] = binding;
      std::ranges::copy(size, std::back_inserter(draw.uniforms["iChannelResolution"]));
      draw.uniforms["iChannelTime"].push_back(channels.at(i).plays ? time_ : 0);
    }
    for (const Parameter& parameter : code.parameters()) {
      const Argument& argument = use_.arguments.at(parameter.name);
      if (argument.value) draw.uniforms[parameter.name] = *argument.value;
      if (argument.picture) draw.textures[parameter.name] = bind_input(pass, *argument.picture);
    }
    DrawOp operation{size_, is_image ? display_format(use_) : TexelFormat{}, {std::move(draw)}};
    // A pixel that is discarded keeps what the buffer held.
    if (!is_image && code.mentions("discard"))
      operation.start_from = std::get<std::size_t>(bind_input(pass, buffer(tab.letter)).source);
    pass.operation = std::move(operation);
    return use_.graph.add(std::move(pass));
  }

  const Shader& shader_;
  const Use& use_;
  Size size_;
  double time_ = 0;
  Uniforms uniforms_;
  std::map<std::string, PassId> buffers_;
  std::set<std::string> recalled_;
};

std::vector<Parameter> parameters_of(const Shader& shader) {
  std::vector<Parameter> parameters;
  const auto add = [&](const std::vector<Parameter>& more) {
    for (const Parameter& parameter : more) {
      if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0)
        parameters.push_back(parameter);
    }
  };
  for (const Code& code : shader.codes) add(code.parameters());
  for (std::size_t i = shader.codes.size(); i-- > 0;)
    add(channel_parameters(shader.toy.tabs[i], shader.codes[i], shader.toy.is_bare));
  if (shader.mentions("iMouse")) {
    add({{.name = "iMouse",
          .help = "Where the mouse is held, in pixels from the bottom left; or all four numbers.",
          .type = Parameter::Type::kList,
          .counts = {2, 4}}});
  }
  return parameters;
}

}  // namespace

bool is_shadertoy(std::string_view text, const Path& /*path*/) {
  return is_export(text) || is_tab(text);
}

Effect import_shadertoy(std::string_view text, const Path& path) {
  const auto shader = std::make_shared<Shader>();
  shader->name = path.filename().string();
  const Toy& toy = shader->toy = is_export(text) ? read_export(text, path) : read_bare(text, path);
  for (const Tab& tab : toy.tabs) shader->codes.emplace_back(tab.code);
  return {.name = shader->name,
          .family = "shadertoy",
          .summary = toy.title.empty() ? "A Shadertoy shader" : toy.title,
          .details =
              toy.notes + (toy.tabs.size() > 1
                               ? "Its buffers may need earlier frames; see --warmup and --frames.\n"
                               : ""),
          .parameters = parameters_of(*shader),
          .space = {},
          .uses_viewport = true,
          .expand = [shader](const Use& use) {
            try {
              return FrameBuilder(*shader, use).add();
            } catch (const Error& error) {
              throw error.within(shader->name);
            }
          }};
}

}  // namespace postfx
