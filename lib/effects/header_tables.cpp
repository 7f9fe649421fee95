#include "effects/header_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace postfx {
namespace {

/// Names become GLSL, so anything else is refused rather than pasted in.
void check_identifier(const std::string& name, const Location& where) {
  if (glsl::outline(name).mentioned.contains(name)) return;
  throw Error(where, fmt::format("'{}' is not a name of letters, digits and underscores", name));
}

Parameter read_parameter(const std::string& name, const TomlTable& table) {
  using enum Parameter::Type;
  check_identifier(name, table.location());
  Parameter parameter;
  parameter.name = name;
  parameter.help = table.string("help").value_or("");
  parameter.preset = table.typed_text("default");
  parameter.choices = table.strings("choices").value_or(std::vector<std::string>{});
  for (const double count : table.numbers("counts").value_or(Value{})) {
    if (count < 1 || count > 1024) throw table.error("counts", "must be from 1 to 1024");
    parameter.counts.push_back(static_cast<std::size_t>(count));
  }
  const toml::node* preset = table.find("default");
  const Parameter::Type implied = !parameter.choices.empty()                  ? kChoice
                                  : !parameter.counts.empty()                 ? kList
                                  : preset != nullptr && preset->is_boolean() ? kBool
                                                                              : kFloat;
  parameter.type = table
                       .choice<Parameter::Type>("type", {{"float", kFloat},
                                                         {"int", kInt},
                                                         {"bool", kBool},
                                                         {"vec2", kVec2},
                                                         {"vec3", kVec3},
                                                         {"vec4", kVec4},
                                                         {"color", kColor}})
                       .value_or(implied);
  if (const auto range = table.numbers("range")) {
    if (range->size() != 2 || !(range->front() <= range->back())) {
      throw table.error("range", "must be [least, most]");
    }
    parameter.range = {range->front(), range->back()};
  }
  try {
    if (parameter.preset) std::ignore = parameter.parse(*parameter.preset);
  } catch (const Error& error) {
    throw table.error("default", fmt::format("is wrong: {}", error.what()));
  }
  return parameter;
}

struct KindRules {
  Stage::Kind kind;
  std::vector<std::string> required;
  std::vector<std::string> optional;
};

const std::vector<std::pair<std::string, KindRules>>& stage_kinds() {
  using enum Stage::Kind;
  static const std::vector<std::pair<std::string, KindRules>> kKinds = {
      {"point", {kPoint, {}, {}}},
      {"area", {kArea, {"reach"}, {}}},
      {"gaussian", {kGaussian, {"sigma"}, {"octaves"}}},
      {"box", {kBox, {"radius"}, {"spacing"}}},
      {"reduce", {kReduce, {"factor"}, {"anchor"}}},
      {"spread", {kSpread, {"zoom", "reach"}, {}}},
  };
  return kKinds;
}

std::vector<std::string> setting_keys() {
  std::vector<std::string> keys;
  for (const auto& [name, rules] : stage_kinds()) {
    keys.insert(keys.end(), rules.required.begin(), rules.required.end());
    keys.insert(keys.end(), rules.optional.begin(), rules.optional.end());
  }
  return keys;
}

void read_settings(const TomlTable& table, const KindRules& rules, Stage& stage) {
  for (const std::string& key : setting_keys()) {
    const std::optional<std::string> text = table.typed_text(key);
    const bool required = std::ranges::count(rules.required, key) > 0;
    if (required && !text) throw table.error(key, "is missing");
    if (!text) continue;
    if (!required && std::ranges::count(rules.optional, key) == 0) {
      throw table.error(key, "does not apply to this kind of stage");
    }
    stage.settings[key] = *text;
  }
  stage.anchor = table
                     .choice<Anchor>("anchor", {{"top-left", Anchor::kTopLeft},
                                                {"bottom-left", Anchor::kBottomLeft}})
                     .value_or(Anchor::kTopLeft);
}

Stage read_stage(const TomlTable& table, const std::vector<std::string>& earlier) {
  const KindRules rules =
      table.choice("kind", stage_kinds()).value_or(stage_kinds().front().second);
  Stage stage;
  stage.name = table.required_string("name");
  stage.kind = rules.kind;
  stage.location = table.location();
  check_identifier(stage.name, table.location("name"));
  if (std::ranges::count(earlier, stage.name) > 0) throw table.error("name", "is already taken");
  read_settings(table, rules, stage);

  for (const std::string& name : table.strings("inputs").value_or(std::vector{earlier.back()})) {
    const auto index = static_cast<std::size_t>(std::ranges::find(earlier, name) - earlier.begin());
    if (index == earlier.size()) {
      throw table.error("inputs", fmt::format("names '{}', which is no earlier stage{}", name,
                                              suggestion(name, earlier)));
    }
    stage.inputs.push_back(index == 0 ? std::nullopt : std::optional(index - 1));
  }
  const std::size_t most = stage.kind == Stage::Kind::kPoint ? 8 : 1;
  if (stage.inputs.empty() || stage.inputs.size() > most) {
    throw table.error("inputs", "must name one picture, or up to eight for a point stage");
  }
  return stage;
}

}  // namespace

std::vector<Parameter> read_parameters(const TomlTable& header) {
  std::vector<Parameter> parameters;
  for (const auto& [name, table] :
       header.named_tables("params", {"type", "default", "range", "choices", "counts", "help"})) {
    parameters.push_back(read_parameter(name, table));
  }
  return parameters;
}

std::vector<Stage> read_stages(const TomlTable& header) {
  std::vector<std::string> keys = setting_keys();
  keys.insert(keys.end(), {"name", "kind", "inputs"});
  std::vector<Stage> stages;
  std::vector<std::string> names = {"input"};
  for (const TomlTable& table : header.tables("stage", keys)) {
    stages.push_back(read_stage(table, names));
    names.push_back(stages.back().name);
  }

  const std::optional<std::string> reach = header.typed_text("reach");
  if (!stages.empty()) {
    if (reach) throw header.error("reach", "belongs in a [[stage]] once the header has stages");
    return stages;
  }
  Stage only;
  only.name = "shade";
  only.kind = reach ? Stage::Kind::kArea : Stage::Kind::kPoint;
  only.inputs = {std::nullopt};
  only.location = header.location("reach");
  if (reach) only.settings["reach"] = *reach;
  return {only};
}

}  // namespace postfx
