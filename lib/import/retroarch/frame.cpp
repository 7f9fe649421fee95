#include "import/retroarch/frame.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "import/host.h"
#include "import/retroarch/sizes.h"
#include "mesh/quad.h"

namespace postfx::retroarch {
namespace {

using enum Origin::Kind;

/// Whatever `--fps` is: shaders that model a television signal lose its colour at another rate.
constexpr double kConsoleFps = 60;

Value size_value(Size size) {
  const double width = size.width;
  const double height = size.height;
  return {width, height, 1 / width, 1 / height};
}

TexelFormat format_of(const Link& link) {
  using enum TexelFormat::Sample;
  const bool is_slang = link.shader.language == Language::kSlang;
  const TexelFormat own = link.shader.format.value_or(TexelFormat{kUnorm8});
  if (is_slang && !link.settings.scale) return own;  // RetroArch then overlooks the preset's flags
  if (link.settings.is_srgb && (is_slang || !link.settings.is_float)) return {kSrgb8};
  return link.settings.is_float ? TexelFormat{is_slang ? kHalf : kFloat} : own;
}

/// How much of a texture's width and height a picture takes.
using Share = std::array<float, 2>;

constexpr Share kWhole = {1, 1};

Share share_of(Size picture, Size texture) {
  return {static_cast<float>(picture.width) / static_cast<float>(texture.width),
          static_cast<float>(picture.height) / static_cast<float>(texture.height)};
}

/// `uv` spans the pass's input, `normal` the preset's, and `colour` a whole texture. An overturned
/// quad draws the picture with its last row first.
std::shared_ptr<const Mesh> quad_for(Share input, Share original, bool overturned) {
  Mesh mesh = *unit_quad();
  for (Mesh::Vertex& vertex : mesh.vertices) {
    const auto [u, v] = vertex.uv;
    vertex.uv = {u * input[0], v * input[1]};
    vertex.normal = {u * original[0], v * original[1], 0};
    vertex.colour = {u, v, 0, 1};
    if (overturned) vertex.position[1] = 1 - v;
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

/// Stretches a picture over a share of the target.
Draw stock_draw(Share share, bool overturned) {
  return {.program = stock_program(),
          .uniforms = {{"share", {share[0], share[1]}}},
          .textures = {{"picture", {std::size_t{0}, {.linear = false}}}},
          .mesh = quad_for(kWhole, kWhole, overturned),
          .attributes = {{"corner", VertexField::kPosition}, {"uv", VertexField::kUv}}};
}

class FrameBuilder {
 public:
  FrameBuilder(const Chain& chain, const Use& use)
      : chain_(chain),
        use_(use),
        graph_(use.graph),
        viewport_(graph_.conditions().viewport.value_or(natural_viewport(chain, use.input_size()))),
        sizes_(pass_sizes(chain, use.input_size(), viewport_)),
        padding_(padding_for(chain, use.input_size(), viewport_)),
        history_{padded_input()} {}

  PassId build() {
    const Link& last = chain_.links.back();
    const std::size_t last_index = chain_.links.size() - 1;
    // On RetroArch's screen, a .glsl shader counts rows from the bottom.
    const bool overturned =
        last.shader.language == Language::kGlsl && !last.settings.scale &&
        (last.shader.mentioned.contains("gl_FragCoord") || last.shader.mentioned.contains("dFdy"));
    for (std::size_t index = 0; index < last_index; ++index)
      outputs_.push_back(graph_.add(pass_of(index, false)));
    Pass shown = pass_of(last_index, overturned);
    if (overturned || sizes_.back() != viewport_ || feedback_.contains(last_index)) {
      if (overturned) std::get<DrawOp>(shown.operation).format = display_format(use_);
      outputs_.push_back(graph_.add(std::move(shown)));
      shown = {"to the viewport",
               DrawOp{viewport_, {}, {stock_draw(kWhole, overturned)}},
               {outputs_.back()}};
    }
    std::get<DrawOp>(shown.operation).format = display_format(use_);
    shown.opaque = true;
    remember();
    return with_input_alpha(use_, graph_.add(std::move(shown)));
  }

 private:
  PassId padded_input() {
    const PassId input = made_opaque(use_.graph, use_.input);  // as a console's picture is
    if (padding_.input == use_.input_size()) return input;
    const Draw draw = stock_draw(share_at({}), false);
    return graph_.add({.label = "padding",
                       .operation = DrawOp{padding_.input, display_format(use_), {draw}},
                       .inputs = {input},
                       .opaque = true});
  }

  [[nodiscard]] std::string key_of(Origin origin) const {
    return fmt::format("{}/{}{}", use_.key, origin.kind == kHistory ? "history" : "feedback",
                       origin.index);
  }

  void remember() {
    for (std::size_t age = 1; age < history_.size(); ++age)
      graph_.memories.push_back(
          {key_of({kHistory, age}), history_[age - 1], display_format(use_), {}});
    for (const auto& [index, recall] : feedback_) {
      graph_.memories.push_back(
          {key_of({kFeedback, index}), outputs_[index], format_of(chain_.links[index]), {}});
    }
  }

  PassId recall(Origin origin, TexelFormat format) {
    return graph_.add({.label = "previous",
                       .operation = RecallOp{key_of(origin), padded_size_of(origin), format},
                       .colour = Adds::kMaybe,
                       .alpha = Adds::kMaybe});
  }

  PassId picture_of(Origin origin) {
    if (origin.kind == kOutput) return outputs_[origin.index];
    if (origin.kind == kFeedback) {
      if (!feedback_.contains(origin.index))
        feedback_[origin.index] = recall(origin, format_of(chain_.links[origin.index]));
      return feedback_[origin.index];
    }
    // The first frame has always been there, or a still picture would be mixed with black.
    while (history_.size() <= origin.index) {
      history_.push_back(graph_.moment().frame == 0
                             ? history_.front()
                             : recall({kHistory, history_.size()}, display_format(use_)));
    }
    return history_[origin.index];
  }

  [[nodiscard]] std::shared_ptr<const Table> table_of(Origin origin) const {
    return std::any_cast<std::shared_ptr<const Table>>(
        use_.arguments.at(chain_.lookups[origin.index].name).loaded);
  }

  [[nodiscard]] Size size_of(Origin origin) const {
    if (origin.kind == kLookup) return table_of(origin)->size;
    return origin.kind == kHistory ? use_.input_size() : sizes_[origin.index];
  }

  [[nodiscard]] Size padded_size_of(Origin origin) const {
    return origin.kind == kHistory ? padding_.input : padding_.passes[origin.index];
  }

  [[nodiscard]] Share share_at(Origin origin) const {
    return share_of(size_of(origin), padded_size_of(origin));
  }

  /// Wherever a picture is read, it is sampled as by the pass whose input it is.
  Binding binding_of(Origin origin, std::vector<PassId>& inputs) {
    if (origin.kind == kLookup) return {table_of(origin), chain_.lookups[origin.index].sampling};
    const PassId picture = picture_of(origin);
    const auto position =
        static_cast<std::size_t>(std::ranges::find(inputs, picture) - inputs.begin());
    if (position == inputs.size()) inputs.push_back(picture);
    const std::size_t reader = origin.kind == kHistory ? 0 : origin.index + 1;
    return {position, reader < chain_.links.size() ? chain_.links[reader].settings.input
                                                   : PresetPass{}.input};
  }

  Uniforms uniforms_of(std::size_t index) {
    const Link& link = chain_.links[index];
    const Moment& moment = graph_.moment();
    const double start = std::max(0.0, moment.time - moment.frame * moment.delta);
    const double count = moment.frame + std::round(start * kConsoleFps);
    const int period = link.settings.frame_count_mod;
    const double aspect = static_cast<double>(use_.input_size().width) / use_.input_size().height;
    const Value to_clip = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1};
    Uniforms uniforms = {{"MVP", to_clip},
                         {"MVPMatrix", to_clip},
                         {"OutputSize", size_value(sizes_[index])},
                         {"FinalViewportSize", size_value(viewport_)},
                         {"FrameCount", {period > 0 ? std::fmod(count, period) : count}},
                         {"FrameDirection", {1}},
                         {"FrameTimeDelta", {std::round(1e6 / kConsoleFps)}},
                         {"OriginalFPS", {kConsoleFps}},
                         {"OriginalAspect", {aspect}},
                         {"OriginalAspectRotated", {aspect}},
                         {"TotalSubFrames", {1}},
                         {"CurrentSubFrame", {1}},
                         {"BrightnessNits", {200}}};
    for (const auto& [name, value] : Uniforms(uniforms)) {
      if (link.shader.mentioned.contains("ruby" + name)) uniforms["ruby" + name] = value;
    }
    for (const auto& [name, origin] : link.sizes) uniforms[name] = size_value(size_of(origin));
    for (const auto& [name, origin] : link.padded_sizes)
      uniforms[name] = size_value(padded_size_of(origin));
    const Share share = share_at({kOutput, index});
    uniforms["pf_share"] = {share[0], share[1]};
    for (const auto& [name, argument] : use_.arguments) {
      if (argument.value && link.shader.mentioned.contains(name))
        uniforms.emplace(name, *argument.value);
    }
    return uniforms;
  }

  Pass pass_of(std::size_t index, bool overturned) {
    const Link& link = chain_.links[index];
    const Value white = {1, 1, 1, 1};
    Draw draw{.program = link.shader.program,
              .uniforms = uniforms_of(index),
              .mesh = quad_for(share_at(input_of(index)), share_at({}), overturned),
              .attributes = {{"VertexCoord", VertexField::kPosition},
                             {"rubyVertexCoord", VertexField::kPosition},
                             {"LUTTexCoord", VertexField::kColour},
                             {"Color", white},
                             {"COLOR", white}}};
    for (const auto& [name, origin] : link.coordinates)
      draw.attributes[name] = origin.kind == kHistory ? VertexField::kNormal : VertexField::kUv;
    if (link.shader.language == Language::kSlang)
      draw.attributes = {{"0", VertexField::kPosition}, {"1", VertexField::kUv}};
    std::vector<PassId> inputs;
    for (const auto& [name, origin] : link.textures)
      draw.textures[name] = binding_of(origin, inputs);
    for (const std::string& name : link.shader.samplers)
      draw.textures.emplace(name, Binding{nullptr});
    for (const auto& [name, new_name] : link.shader.renames) {
      if (draw.uniforms.contains(name)) draw.uniforms[new_name] = draw.uniforms[name];
      if (draw.textures.contains(name)) draw.textures[new_name] = draw.textures[name];
    }
    return {link.settings.shader.filename().string(),
            DrawOp{padding_.passes[index], format_of(link), {std::move(draw)}}, inputs};
  }

  const Chain& chain_;
  const Use& use_;
  PassGraph& graph_;
  Size viewport_;
  std::vector<Size> sizes_;
  Padding padding_;
  std::vector<PassId> history_;  ///< By age.
  std::vector<PassId> outputs_;
  std::map<std::size_t, PassId> feedback_;
};

}  // namespace

PassId add_frame(const Chain& chain, const Use& use) { return FrameBuilder(chain, use).build(); }

}  // namespace postfx::retroarch
