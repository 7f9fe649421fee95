#include "effects/script.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "effects/bindings.h"
#include "effects/colour_table.h"
#include "effects/flood.h"
#include "effects/mesh_stage.h"
#include "graph/mask.h"

namespace postfx {
namespace {

constexpr int kLongestSide = 1 << 24;

/// Works out a stage's settings for one use.
class Settings {
 public:
  Settings(const Stage& stage, const Variables& variables) : stage_(stage), variables_(variables) {}

  [[nodiscard]] bool has(const std::string& key) const { return stage_.settings.contains(key); }

  /// `absent` stands for a setting that is left out, and is `least` unless given.
  [[nodiscard]] double number(const std::string& key, double least, double most,
                              std::optional<double> absent = {}) const {
    if (!has(key)) return absent.value_or(least);
    double value = 0;
    try {
      value = evaluate(stage_.settings.at(key), variables_);
    } catch (const Error& error) {
      throw Error::fatal(fmt::format("{}: '{}': {}", stage_.location.text(), key, error.what()));
    }
    if (value >= least && value <= most) return value;
    throw Error(stage_.location,
                fmt::format("'{}' comes to {}, outside {} to {}", key, value, least, most));
  }

  /// Rounded up.
  [[nodiscard]] int whole(const std::string& key, int least, int most,
                          std::optional<double> absent = {}) const {
    return static_cast<int>(std::ceil(number(key, least, most, absent)));
  }

  [[nodiscard]] bool holds(const std::string& key) const {
    return number(key, -1e30, 1e30, 1) != 0;
  }

 private:
  const Stage& stage_;
  const Variables& variables_;
};

AreaOp area_of(const Stage& stage, const Settings& settings, const Function& function, Size input) {
  AreaOp area{function, std::nullopt};
  if (stage.settings.at("reach") != "all") area.reach = settings.whole("reach", 0, 1 << 16);
  if (!settings.has("width") && !settings.has("height") && !settings.has("map0")) return area;
  Mapping& mapping = area.mapping.emplace();
  mapping.size = {settings.whole("width", 1, kLongestSide, input.width),
                  settings.whole("height", 1, kLongestSide, input.height)};
  for (std::size_t i = 0; i < mapping.matrix.size(); ++i) {
    mapping.matrix.at(i) =
        settings.number(fmt::format("map{}", i), -1e9, 1e9, mapping.matrix.at(i));
  }
  return area;
}

std::vector<Operation> operations_of(const Stage& stage, const Settings& settings, std::size_t unit,
                                     Size input) {
  const Function function{unit, stage.function, stage.lookups};
  switch (stage.kind) {
    case Stage::Kind::kArea:
      return {area_of(stage, settings, function, input)};
    case Stage::Kind::kGaussian:
      return {GaussianOp{settings.number("sigma", 0, 2000), settings.whole("octaves", 1, 8)}};
    case Stage::Kind::kBox: {
      const int radius = settings.whole("radius", 0, 16384);
      const int spacing = settings.whole("spacing", 1, 4096);
      return {MeanOp{Axis::kX, radius, spacing}, MeanOp{Axis::kY, radius, spacing}};
    }
    case Stage::Kind::kReduce:
      return {ReduceOp{settings.whole("factor", 1, 128), stage.anchor}};
    case Stage::Kind::kSpread:
      return {SpreadOp{function,
                       {unit, stage.function + "_centre"},
                       settings.whole("zoom", 1, 128),
                       settings.whole("reach", 0, 3)}};
    case Stage::Kind::kResample:
      return {ResampleOp{function, stage.axis, settings.whole("length", 1, kLongestSide),
                         settings.number("from", -1, 1, 0), settings.number("span", 0, 2, 1),
                         settings.number("support", 0.5, 16), settings.holds("widen")}};
    case Stage::Kind::kFlood:
      return {flood(input)};
    default:
      return {PointOp{function}};
  }
}

class Expansion {
 public:
  Expansion(const Script& script, const Use& use)
      : script_(script),
        use_(use),
        graph_(use.graph),
        bindings_(script, use),
        unit_(graph_.units.size()) {
    graph_.units.emplace_back();  // holds the place, since a stage may add other effects' units
  }

  PassId run() {
    PassId result = use_.input;
    for (const Stage& stage : script_.stages) result = named_[stage.name] = add(stage);
    if (named_.contains("previous"))
      graph_.memories.push_back({use_.key, result, {}, script_.space});
    graph_.units[unit_] = bindings_.unit();
    return result;
  }

 private:
  PassId find(const std::string& name) {
    if (!named_.contains(name)) named_.emplace(name, make(name));
    return named_[name];
  }

  /// The input stands for a picture that is not there.
  PassId make(const std::string& name) {
    if (name == "previous" && graph_.moment().frame > 0) {
      return graph_.add(recalled(use_.key, graph_.passes()[use_.input], script_.space));
    }
    const auto found = use_.arguments.find(name);
    if (found == use_.arguments.end()) return use_.input;
    if (const auto* table = std::any_cast<ColourTable>(&found->second.loaded))
      return graph_.add_picture(name, table->entries, true);
    const PassId picture = found->second.picture.value_or(use_.input);
    return script_.masks.contains(name) ? add_mask(use_, picture) : picture;
  }

  [[nodiscard]] Pass pass_of(const Stage& stage, Operation operation,
                             std::vector<PassId> inputs) const {
    Pass pass{script_.stages.size() > 1 ? script_.name + "." + stage.name : script_.name,
              std::move(operation),
              std::move(inputs),
              {Space::Curve::kAny}};
    if (stage.role == Stage::Role::kMoves) return pass;
    pass.space = script_.space;
    pass.is_data = stage.role == Stage::Role::kData;
    pass.colour = script_.colour;
    pass.alpha = pass.is_data ? Adds::kYes : script_.alpha;
    pass.opaque = script_.opaque && &stage == &script_.stages.back();
    return pass;
  }

  PassId add(const Stage& stage) {
    const Settings settings(stage, bindings_.variables());
    for (const std::string& name : stage.lookups) {
      if (stage.kind != Stage::Kind::kMesh) bindings_.add_lookup(name, graph_.size_of(find(name)));
    }
    std::vector<PassId> inputs = {find(stage.inputs.front())};
    if (!settings.holds("when")) return inputs.front();
    if (stage.kind == Stage::Kind::kEffect)
      return use_.apply(bindings_.filled(stage.settings.at("pass")), inputs.front());

    const Size size = graph_.size_of(inputs.front());
    for (const std::string& name : std::span(stage.inputs).subspan(1)) {
      inputs.push_back(use_.arguments.contains(name) ? use_.stretched(find(name), size)
                                                     : find(name));
    }
    for (const std::string& name : stage.lookups) inputs.push_back(find(name));
    if (stage.kind == Stage::Kind::kMesh) {
      const bool supersample = settings.has("supersample") && settings.holds("supersample");
      DrawOp draw = draw_mesh(script_, stage, supersample, bindings_.unit(), use_, size);
      const PassId drawn = graph_.add(pass_of(stage, std::move(draw), inputs));
      if (script_.space.premultiplied || stage.role == Stage::Role::kData) return drawn;
      // Samples and faces were blended premultiplied.
      return graph_.add(pass_of(stage, PointOp::from_library("pf_unpremultiply", {}), {drawn}));
    }
    for (Operation& operation : operations_of(stage, settings, unit_, size)) {
      inputs = {graph_.add(pass_of(stage, std::move(operation), inputs))};
    }
    return inputs.front();
  }

  const Script& script_;
  const Use& use_;
  PassGraph& graph_;
  Bindings bindings_;
  std::size_t unit_;
  std::map<std::string, PassId> named_;
};

}  // namespace

PassId expand_script(const Script& script, const Use& use) { return Expansion(script, use).run(); }

}  // namespace postfx
