#include "effects/stage_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "effects/parameter_tables.h"

namespace postfx {
namespace {

using Keys = std::vector<std::string>;

struct KindRules {
  Stage::Kind kind;
  Keys required;
  Keys optional;
};

const std::vector<std::pair<std::string, KindRules>>& stage_kinds() {
  using enum Stage::Kind;
  static const std::vector<std::pair<std::string, KindRules>> kKinds = {
      {"point", {kPoint, {}, {"function", "lookups"}}},
      {"area", {kArea, {"reach"}, {"function", "lookups", "width", "height", "map"}}},
      {"gaussian", {kGaussian, {"sigma"}, {"octaves"}}},
      {"box", {kBox, {"radius"}, {"spacing"}}},
      {"reduce", {kReduce, {"factor"}, {"anchor"}}},
      {"spread", {kSpread, {"zoom", "reach"}, {"function"}}},
      {"resample",
       {kResample, {"axis", "length", "support"}, {"function", "from", "span", "widen"}}},
      {"flood", {kFlood, {}, {}}},
      {"mesh",
       {kMesh,
        {},
        {"function", "lookups", "vertex", "geometry", "takes", "emits", "vertices", "cull", "shows",
         "blend", "supersample"}}},
      {"effect", {kEffect, {"pass"}, {}}},
  };
  return kKinds;
}

Keys setting_keys() {
  std::set<std::string> keys;
  for (const auto& [name, rules] : stage_kinds()) {
    keys.insert(rules.required.begin(), rules.required.end());
    keys.insert(rules.optional.begin(), rules.optional.end());
  }
  return {keys.begin(), keys.end()};
}

void read_settings(const TomlTable& table, const KindRules& rules, Stage& stage) {
  for (const std::string& key : setting_keys()) {
    const bool required = std::ranges::count(rules.required, key) > 0;
    if (required && table.find(key) == nullptr) throw table.error(key, "is missing");
    if (table.find(key) == nullptr) continue;
    if (!required && std::ranges::count(rules.optional, key) == 0)
      throw table.error(key, "does not apply to this kind of stage");
    if (key != "map" && key != "lookups") stage.settings[key] = table.typed_text(key).value_or("");
  }
  if (const auto when = table.typed_text("when")) stage.settings["when"] = *when;
  if (const auto map = table.strings("map")) {
    if (map->size() != 6) throw table.error("map", "must hold six expressions");
    for (std::size_t i = 0; i < map->size(); ++i)
      stage.settings[fmt::format("map{}", i)] = (*map)[i];
  }
  using enum Stage::Role;
  stage.role =
      table.choice<Stage::Role>("role", {{"color", kColour}, {"move", kMoves}, {"data", kData}})
          .value_or(kColour);
  stage.anchor = table
                     .choice<Anchor>("anchor", {{"top-left", Anchor::kTopLeft},
                                                {"bottom-left", Anchor::kBottomLeft}})
                     .value_or(Anchor::kTopLeft);
  stage.axis = table.choice<Axis>("axis", {{"x", Axis::kX}, {"y", Axis::kY}}).value_or(Axis::kX);
}

Keys read_names(const TomlTable& table, std::string_view key, const Keys& absent,
                const Keys& known) {
  Keys names = table.strings(key).value_or(absent);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    throw table.error(key, fmt::format("names '{}', which is no earlier stage or picture{}", name,
                                       suggestion(name, known)));
  }
  return names;
}

Stage read_stage(const TomlTable& table, const Keys& known) {
  const KindRules rules =
      table.choice("kind", stage_kinds()).value_or(stage_kinds().front().second);
  Stage stage;
  stage.name = table.required_string("name");
  stage.function = table.string("function").value_or(stage.name);
  stage.kind = rules.kind;
  stage.location = table.location();
  check_identifier(stage.name, table.location("name"));
  if (std::ranges::count(known, stage.name) > 0) throw table.error("name", "is already taken");
  read_settings(table, rules, stage);
  stage.inputs = read_names(table, "inputs", {known.back()}, known);
  stage.lookups = read_names(table, "lookups", {}, known);
  if (stage.inputs.empty() || stage.inputs.size() > (stage.kind == Stage::Kind::kPoint ? 8 : 1)) {
    throw table.error("inputs", "must name one picture, or up to eight for a point stage");
  }
  if (stage.lookups.size() > 8) throw table.error("lookups", "may name up to eight pictures");
  return stage;
}

}  // namespace

std::vector<Stage> read_stages(const TomlTable& header, const std::vector<Parameter>& parameters) {
  Keys keys = setting_keys();
  keys.insert(keys.end(), {"name", "kind", "inputs", "when", "role"});
  Keys known;
  for (const Parameter& parameter : parameters) {
    if (!parameter.is_numeric()) known.push_back(parameter.name);
  }
  known.insert(known.end(), {"previous", "input"});
  std::vector<Stage> stages;
  for (const TomlTable& table : header.tables("stage", keys)) {
    stages.push_back(read_stage(table, known));
    known.push_back(stages.back().name);
  }

  const std::optional<std::string> reach = header.typed_text("reach");
  if (!stages.empty()) {
    if (reach) throw header.error("reach", "belongs in a [[stage]] once the header has stages");
    return stages;
  }
  Stage only;
  only.name = only.function = "shade";
  only.kind = reach ? Stage::Kind::kArea : Stage::Kind::kPoint;
  only.inputs = {"input"};
  only.location = header.location("reach");
  if (reach) only.settings["reach"] = *reach;
  return {only};
}

}  // namespace postfx
