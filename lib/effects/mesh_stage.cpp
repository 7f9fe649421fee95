#include "effects/mesh_stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "glsl/embedded.h"
#include "graph/placement.h"

namespace postfx {
namespace {

using Words = std::vector<std::string>;

/// The first word of each is its default.
const std::map<std::string, Words>& worded_settings() {
  static const std::map<std::string, Words> kSettings = {
      {"takes", {"triangles", "lines", "points"}},
      {"emits", {"triangles", "lines", "points"}},
      {"cull", {"none", "back", "front"}},
      {"shows", {"nearest", "farthest"}},
      {"blend", {"over", "add"}}};
  return kSettings;
}

std::string setting(const Stage& stage, const std::string& key, const std::string& absent = "") {
  const auto found = stage.settings.find(key);
  return found == stage.settings.end() ? absent : found->second;
}

bool is_data(const Stage& stage) { return stage.role == Stage::Role::kData; }

/// The index of the word that a setting holds.
std::size_t chosen(const Stage& stage, const std::string& key) {
  const Words& words = worded_settings().at(key);
  const std::string word = setting(stage, key, words.front());
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw Error(stage.location,
              fmt::format("'{}' cannot be '{}'{}", key, word, suggestion(word, words)));
}

/// What shaders/lib/mesh needs to know of the stage.
std::string definitions(const Script& script, const Stage& stage, bool supersample) {
  constexpr std::array kInputs = {"triangles", "lines", "points"};
  constexpr std::array kOutputs = {"triangle_strip", "line_strip", "points"};
  std::string text = fmt::format(
      "#define MESH\n#define PF_VERTEX {}\n#define PF_GEOMETRY {}\n#define PF_FRAGMENT {}\n"
      "#define PF_TAKES {}\n#define PF_CORNERS {}\n#define PF_EMITS {}\n#define PF_MOST {}\n"
      "#define PF_SAMPLE {}\n#define PF_DATA {}\n#define PF_STRAIGHT {}\n",
      setting(stage, "vertex"), setting(stage, "geometry"), stage.function,
      kInputs.at(chosen(stage, "takes")), 3 - chosen(stage, "takes"),
      kOutputs.at(chosen(stage, "emits")), setting(stage, "vertices", "3"),
      supersample ? "sample" : "", is_data(stage), !script.space.premultiplied);
  // The stages share their code, so each declares the lookups of all.
  std::set<std::string> lookups = {"input"};
  for (const Stage& other : script.stages) {
    if (other.kind == Stage::Kind::kMesh)
      lookups.insert(other.lookups.begin(), other.lookups.end());
  }
  for (const std::string& name : lookups) text += fmt::format("uniform sampler2D {}_map;\n", name);
  return text;
}

std::shared_ptr<const Program> program_of(const std::string& defined, const Unit& unit,
                                          bool has_geometry) {
  const auto shader = [&](const std::string& kind) {
    glsl::Source source;
    source.append(fmt::format("#version 450\n#define {}\n{}", kind, defined));
    if (unit.outline.mentioned.contains("for") || unit.outline.mentioned.contains("while")) {
      glsl::append_library(source, "loops.glsl");
    } else {
      source.append("#define pf_check_loops()");
    }
    glsl::append_library(source, "mesh/before.glsl");
    source.append(unit.code);
    glsl::append_library(source, "mesh/after.glsl");
    return source;
  };
  return std::make_shared<const Program>(Program{
      shader("VERTEX"), has_geometry ? shader("GEOMETRY") : glsl::Source{}, shader("FRAGMENT")});
}

Uniforms camera_uniforms(const Placement& placement, Size frame, bool shows_farthest) {
  Camera camera = upside_down(camera_for(placement, frame));
  for (int column = 0; shows_farthest && column < 4; ++column) camera.projection[column].z *= -1;
  return {{"mesh_matrix", numbers_of(camera.model)},
          {"eye", {0, 0, placement.distance}},
          {"frame_size", value_of(frame)},
          {"pf_focal", {focal_length(frame)}},
          {"pf_to_clip", numbers_of(camera.projection * camera.view)}};
}

}  // namespace

void check_mesh_stage(const Stage& stage, const glsl::Outline& outline) {
  for (const auto& [key, words] : worded_settings()) std::ignore = chosen(stage, key);
  const auto require = [&](const std::string& result, const std::string& name, const char* takes) {
    const auto [first, last] = outline.functions.equal_range(name);
    if (std::none_of(first, last, [&](const auto& function) {
          return function.second == glsl::Outline::Signature{result, 1};
        })) {
      throw Error(stage.location,
                  fmt::format("the code must define {} {}({})", result, name, takes));
    }
  };
  require("vec4", stage.function, "Vertex");
  if (stage.settings.contains("vertex")) require("Vertex", setting(stage, "vertex"), "Vertex");
  if (stage.settings.contains("geometry")) {
    require("void", setting(stage, "geometry"), "Vertex[]");
    // GL promises 1024 numbers for all of them, and each has 16.
    const double most = parse_number(setting(stage, "vertices")).value_or(0);
    if (most < 1 || most > 64 || most != std::floor(most))
      throw Error(stage.location, "'vertices' must be the most that it emits, from 1 to 64");
    return;
  }
  for (const std::string key : {"takes", "emits", "vertices"}) {
    if (stage.settings.contains(key))
      throw Error(stage.location, fmt::format("'{}' needs a 'geometry' function", key));
  }
}

std::vector<Parameter> with_placement(const Script& script, const TomlTable& header) {
  std::vector<Parameter> parameters = script.parameters;
  if (std::ranges::count(script.stages, Stage::Kind::kMesh, &Stage::kind) == 0) {
    if (header.find("placement") == nullptr) return parameters;
    throw header.error("placement", R"(needs a stage of kind "mesh")");
  }
  const std::vector<Parameter>& general = placement_parameters();
  Words names(general.size());
  std::ranges::transform(general, names.begin(), &Parameter::name);
  std::map<std::string, std::string> presets = {{"mesh", "grid"}};
  for (const auto& [name, text, location] : header.named_texts("placement")) {
    if (std::ranges::count(names, name) == 0)
      throw Error(location, fmt::format("unknown key '{}'{}", name, suggestion(name, names)));
    presets[name] = text;
  }
  add_placement(parameters, presets);
  return parameters;
}

DrawOp draw_mesh(const Script& script, const Stage& stage, bool supersample, const Unit& unit,
                 const Use& use, Size frame) {
  const PlacedMesh placed = *placed_mesh(use, frame);
  // The first row is the top, so GL sees each triangle from its other side.
  constexpr std::array kCulls = {Draw::Cull::kNone, Draw::Cull::kFront, Draw::Cull::kBack};
  const bool adds = chosen(stage, "blend") == 1;
  Draw draw{.program = program_of(definitions(script, stage, supersample), unit,
                                  stage.settings.contains("geometry")),
            .uniforms = camera_uniforms(placed.placement, frame, chosen(stage, "shows") == 1),
            .textures = {{"input_map", {std::size_t{0}, {true, placed.wrap, true}}}},
            .mesh = placed.mesh,
            .attributes = {{"pf_position", VertexField::kPosition},
                           {"pf_normal", VertexField::kNormal},
                           {"pf_uv", VertexField::kUv},
                           {"pf_color", VertexField::kColour}},
            .depth_test = !adds,
            .blend = adds             ? Draw::Blend::kAdd
                     : is_data(stage) ? Draw::Blend::kReplace
                                      : Draw::Blend::kOver,
            .cull = kCulls.at(chosen(stage, "cull"))};
  draw.uniforms.insert(unit.uniforms.begin(), unit.uniforms.end());
  for (std::size_t i = 0; i < stage.lookups.size(); ++i)
    draw.textures.emplace(stage.lookups[i] + "_map", Binding{i + 1});

  // Half floats hold 8-bit levels, and save much memory at four samples a pixel.
  const bool is_coarse = use.graph.conditions().source.depth == Depth::kUint8 && !is_data(stage);
  using enum TexelFormat::Sample;
  return {.size = frame,
          .format = {is_coarse ? kHalf : kFloat},
          .draws = {std::move(draw)},
          .antialias = !is_data(stage)};
}

}  // namespace postfx
