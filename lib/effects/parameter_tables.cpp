#include "effects/parameter_tables.h"

#include <fmt/format.h>

#include <cmath>

#include "effects/colour_table.h"
#include "glsl/scan.h"
#include "graph/placement.h"

namespace postfx {
namespace {

Parameter::Type read_type(const TomlTable& table, const Parameter& parameter) {
  using enum Parameter::Type;
  const toml::node* preset = table.find("default");
  const Parameter::Type implied = !parameter.choices.empty()                  ? kChoice
                                  : !parameter.counts.empty()                 ? kList
                                  : preset != nullptr && preset->is_boolean() ? kBool
                                                                              : kFloat;
  return table
      .choice<Parameter::Type>("type", {{"float", kFloat},
                                        {"int", kInt},
                                        {"bool", kBool},
                                        {"vec2", kVec2},
                                        {"vec3", kVec3},
                                        {"vec4", kVec4},
                                        {"color", kColor},
                                        {"rgba", kRgba},
                                        {"picture", kPicture},
                                        {"mask", kPicture},
                                        {"mesh", kFile},
                                        {"table", kFile}})
      .value_or(implied);
}

Parameter read_parameter(const std::string& name, const TomlTable& table) {
  check_identifier(name, table.location());
  Parameter parameter{name, table.string("help").value_or("")};
  parameter.preset = table.typed_text("default");
  parameter.required = table.boolean("required").value_or(false);
  parameter.choices = table.strings("choices").value_or(std::vector<std::string>{});
  for (const double count : table.numbers("counts").value_or(Value{})) {
    if (std::isnan(count) || count < 1 || count > 1024)
      throw table.error("counts", "must be from 1 to 1024");
    parameter.counts.push_back(static_cast<std::size_t>(count));
  }
  parameter.rising = table.boolean("rising").value_or(false);
  parameter.type = read_type(table, parameter);
  if (table.string("type") == "table") {
    parameter.load = [](const std::string& text, const Path& folder) {
      return read_colour_table(folder / text);
    };
  }
  if (table.string("type") == "mesh") {
    const Parameter mesh = mesh_parameter(name);
    parameter.choices = mesh.choices;
    parameter.load = mesh.load;
  }
  if (const auto range = table.numbers("range")) {
    if (range->size() != 2 || !(range->front() <= range->back()))
      throw table.error("range", "must be [least, most]");
    parameter.range = {range->front(), range->back()};
  }
  try {
    if (parameter.preset && parameter.is_numeric() &&
        parameter.variables_in(*parameter.preset, pass_variables()).empty()) {
      std::ignore = parameter.parse(*parameter.preset);
    }
  } catch (const Error& error) {
    throw table.error("default", fmt::format("is wrong: {}", error.what()));
  }
  return parameter;
}

}  // namespace

void check_identifier(const std::string& name, const Location& where) {
  if (glsl::outline(name).mentioned.contains(name)) return;
  throw Error(where, fmt::format("'{}' is not a name of letters, digits and underscores", name));
}

std::vector<Parameter> read_parameters(const TomlTable& header, std::set<std::string>& masks) {
  std::vector<Parameter> parameters;
  for (const auto& [name, table] : header.named_tables(
           "params",
           {"type", "default", "required", "range", "choices", "counts", "rising", "help"})) {
    parameters.push_back(read_parameter(name, table));
    if (table.string("type") == "mask") masks.insert(name);
  }
  return parameters;
}

}  // namespace postfx
