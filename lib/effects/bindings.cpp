#include "effects/bindings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "effects/colour_table.h"

namespace postfx {
namespace {

using Type = Parameter::Type;

/// A colour as it is typed, in the numbers that the effect works on.
Value in_space(Value colour, bool linear, bool premultiplied) {
  for (std::size_t i = 0; i < 3; ++i) {
    double& c = colour[i];
    if (linear) c = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    if (premultiplied && colour.size() == 4) c *= colour[3];
  }
  return colour;
}

double value_of(const Formula& formula, const Variables& variables) {
  try {
    return evaluate(formula.expression, variables);
  } catch (const Error& error) {
    throw Error::fatal(fmt::format("{}: cannot work out '{}': {}", formula.location.text(),
                                   formula.expression, error.what()));
  }
}

}  // namespace

Bindings::Bindings(const Script& script, const Use& use) : script_(script), use_(use) {
  unit_.outline = script.outline;
  for (const Parameter& parameter : script.parameters)
    bind_parameter(parameter, use.arguments.at(parameter.name));
  const Variables of_arguments = variables_;

  for (const auto& [name, argument] : use.arguments) {
    if (!argument.picture) continue;
    variables_[name + "_width"] = use.graph.size_of(*argument.picture).width;
    variables_[name + "_height"] = use.graph.size_of(*argument.picture).height;
  }
  const Value size = {variables_["input_width"] = use.input_size().width,
                      variables_["input_height"] = use.input_size().height};
  declare("vec2", "input_size", size, true);
  bind_clock();
  for (const Formula& let : script.lets) bind("float", let.text, value_of(let, variables_), true);
  for (const Formula& formula : script.checks) check(formula, of_arguments);
}

void Bindings::check(const Formula& formula, const Variables& of_arguments) const {
  if (value_of(formula, variables_) != 0) return;
  const std::string message = fmt::format("{}: {}", script_.name, filled(formula.text));
  const auto is_argument = [&](const std::string& name) { return of_arguments.contains(name); };
  throw std::ranges::all_of(variables_of(formula.expression, variables_), is_argument)
      ? Error::fatal(message)
      : Error(message);
}

void Bindings::bind_clock() {
  const auto wanted = [&](const char* name) { return script_.outline.mentioned.contains(name); };
  if (wanted("time")) declare("float", "time", {use_.graph.moment().time}, true);
  if (wanted("frame"))
    declare("int", "frame", {static_cast<double>(use_.graph.moment().frame)}, true);
  declare("int", "seed", {static_cast<double>(use_.graph.conditions().seed)}, true);
}

void Bindings::bind_parameter(const Parameter& parameter, const Argument& argument) {
  const std::string& name = parameter.name;
  if (!parameter.preset) bind("bool", "has_" + name, argument.is_set() ? 1 : 0);
  if (parameter.is_numeric())
    bind_numbers(parameter, argument.value.value_or(Value(parameter.components(), 0)));
  for (std::size_t i = 0; parameter.type == Type::kChoice && i < parameter.choices.size(); ++i) {
    std::string choice = parameter.choices[i];
    std::ranges::replace(choice, '-', '_');
    bind("int", fmt::format("{}_{}", name, choice), static_cast<double>(i));
  }
  if (const auto* table = std::any_cast<ColourTable>(&argument.loaded)) {
    for (const auto& [part, prefix] :
         {std::pair{&table->curves, name + "_curves"}, {&table->cube, name + "_cube"}}) {
      bind("bool", "has_" + prefix, part->points > 0 ? 1 : 0);
      bind("int", prefix + "_points", part->points, true);
      declare("vec3", prefix + "_least", part->least, true);
      declare("vec3", prefix + "_most", part->most, true);
    }
  }
}

void Bindings::bind_numbers(const Parameter& parameter, Value value) {
  const std::string& name = parameter.name;
  const Type type = parameter.type;
  if (type == Type::kBool) return bind("bool", name, value.front());
  if (type == Type::kInt || type == Type::kChoice) return bind("int", name, value.front());
  if (type == Type::kFloat) return bind("float", name, value.front(), true);
  if (type == Type::kList) {
    variables_[name + "_count"] = static_cast<double>(value.size());
    return declare(fmt::format("float[{}]", value.size()), name, value, false);
  }
  for (std::size_t i = 0; i < value.size(); ++i)
    variables_[fmt::format("{}_{}", name, "xyzw"[i])] = value[i];
  if (type == Type::kColor || type == Type::kRgba) {
    value = in_space(value, use_.graph.is_linear(script_.space), script_.space.premultiplied);
  }
  declare(fmt::format("vec{}", value.size()), name, value, true);
}

void Bindings::bind(const std::string& type, const std::string& name, double value, bool varies) {
  variables_[name] = value;
  declare(type, name, {value}, varies);
}

void Bindings::declare(const std::string& type, const std::string& name, const Value& value,
                       bool varies) {
  if (!script_.outline.mentioned.contains(name) || !unit_.outline.globals.insert(name).second)
    return;
  if (varies && !script_.outline.in_constants.contains(name)) {
    declarations_ += fmt::format("uniform {} {};\n", type, name);
    unit_.uniforms[name] = value;
    return;
  }
  std::vector<std::string> literals(value.size());
  std::ranges::transform(value, literals.begin(), [&](double number) {
    return type == "int" ? fmt::to_string(static_cast<int>(number)) : glsl::float_literal(number);
  });
  declarations_ +=
      fmt::format("const {0} {1} = {0}({2});\n", type, name, fmt::join(literals, ", "));
}

void Bindings::add_lookup(const std::string& name, Size size) {
  unit_.lookups.insert(name);
  unit_.outline.globals.insert(name + "_at");
  declare("ivec2", name + "_size", value_of(size), true);
}

std::string Bindings::filled(std::string text) const {
  for (const auto& [name, value] : variables_)
    text = replaced(text, fmt::format("{{{}}}", name), fmt::to_string(value));
  return text;
}

Unit Bindings::unit() const {
  Unit unit = unit_;
  unit.code.append(declarations_, {script_.file});
  unit.code.append(script_.code);
  return unit;
}

}  // namespace postfx
