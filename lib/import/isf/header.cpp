#include "import/isf/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "image/io.h"
#include "import/json_text.h"
#include "import/painted_table.h"

namespace postfx::isf {
namespace {

using Json = nlohmann::json;
using Type = Parameter::Type;

constexpr std::size_t kMostSteps = 256;

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

/// Files spell one number in many ways: 1, 1.0, true, "1", "YES".
std::optional<double> number_of(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  const std::string word = lowercase(trimmed(text_of(value)));
  if (word == "true" || word == "yes") return 1;
  if (word == "false" || word == "no") return 0;
  return parse_number(word);
}

bool flag_of(const Json& value) { return number_of(value).value_or(0) > 0; }

Value numbers_of(const Json& value) {
  Value numbers;
  for (const Json& element : value) numbers.push_back(number_of(element).value_or(0));
  return numbers;
}

std::string checked_name(const Json& value) {
  std::string name = text_of(value);
  const std::vector<glsl::Token> tokens = glsl::tokenize(name);
  if (tokens.size() != 1 || tokens[0].text != name || !tokens[0].is_word())
    throw Error(fmt::format("a NAME or TARGET must be a GLSL name, and one is '{}'", name));
  return name;
}

void read_number(const Json& entry, Parameter& parameter) {
  const std::optional<double> least = number_of(member(entry, "MIN"));
  const std::optional<double> most = number_of(member(entry, "MAX"));
  const bool whole = parameter.type == Type::kInt;
  double preset = number_of(member(entry, "DEFAULT"))
                      .value_or(whole ? 0 : (least.value_or(0) + most.value_or(1)) / 2);
  if (least && most && *least < *most) {
    parameter.range = {*least, *most};
    preset = std::clamp(preset, *least, *most);
  }
  parameter.preset = typed({whole ? std::trunc(preset) : preset});
}

void read_menu(const Json& entry, Input& input) {
  input.menu = numbers_of(member(entry, "VALUES"));
  if (input.menu.empty()) return;
  input.parameter.range = {};
  const Json& labels = member(entry, "LABELS");
  for (std::size_t i = 0; i < input.menu.size(); ++i) {
    input.parameter.help += fmt::format("{}{}", i == 0 ? ": " : ", ", input.menu[i]);
    if (labels.is_array() && i < labels.size()) input.parameter.help += " = " + text_of(labels[i]);
  }
  const double preset = std::trunc(number_of(member(entry, "DEFAULT")).value_or(0));
  input.parameter.preset = typed({preset});
  if (std::ranges::count(input.menu, preset) == 0) input.menu.push_back(preset);
}

Input vector_input(const Json& entry, Parameter parameter, bool is_colour) {
  parameter.type = is_colour ? Type::kRgba : Type::kVec2;
  Value preset = numbers_of(member(entry, "DEFAULT"));
  if (is_colour && preset.size() == 3) preset.push_back(1);
  preset.resize(parameter.components());
  parameter.preset = typed(preset);
  if (!is_colour && entry.contains("MIN") && entry.contains("MAX")) {
    parameter.help += fmt::format(", from {} to {}", typed(numbers_of(entry["MIN"])),
                                  typed(numbers_of(entry["MAX"])));
  }
  return {is_colour ? "vec4" : "vec2", parameter};
}

Input read_input(const Json& entry) {
  Parameter parameter{checked_name(member(entry, "NAME")), text_of(member(entry, "LABEL"))};
  if (parameter.help.empty()) parameter.help = parameter.name;
  const std::string type = text_of(member(entry, "TYPE"));
  if (type == "color" || type == "point2D") return vector_input(entry, parameter, type == "color");
  if (type == "float" || type == "long") {
    parameter.type = type == "long" ? Type::kInt : Type::kFloat;
    read_number(entry, parameter);
    Input input{type == "long" ? "int" : "float", parameter};
    if (type == "long") read_menu(entry, input);
    return input;
  }
  if (type == "bool" || type == "event") {
    parameter.type = Type::kBool;
    parameter.preset =
        type == "bool" && number_of(member(entry, "DEFAULT")).value_or(1) > 0 ? "true" : "false";
    if (type == "event") parameter.help += ", an event; (frame==3) fires it once";
    return {"bool", parameter};
  }
  parameter.type = Type::kPicture;
  if (type == "image") return {"sampler2D", parameter};
  if (type != "audio" && type != "audioFFT")
    throw Error(
        fmt::format("postfx has no inputs of the TYPE '{}', which {} is", type, parameter.name));
  parameter.help += "; postfx plays no sound, so without a picture this is silence";
  const double silence = type == "audio" ? 0.5 : 0;
  const double width = std::clamp(number_of(member(entry, "MAX")).value_or(512), 1.0, 4096.0);
  return {"sampler2D",
          parameter,
          {},
          plain_table({static_cast<int>(width), 1}, 4, {silence, silence, silence, 1})};
}

Input read_cube(const std::string& name, const Json& paths, const Path& folder) {
  if (paths.size() != 6) throw Error(fmt::format("the cube {} needs six paths", name));
  std::vector<Picture> faces;
  for (const Json& path : paths) faces.push_back(read_picture(folder / text_of(path)));
  const int side = faces[0].image().width();
  if (std::ranges::any_of(faces, [&](const Picture& face) {
        return face.image().size() != Size{side, side};
      }))
    throw Error(fmt::format("the faces of the cube {} must be squares of one size", name));
  return {"samplerCube",
          {name, ""},
          {},
          painted_table(TextureShape::kCube, {side, side}, 6, 4, [&](int x, int y, int face) {
            return texel_at(faces[static_cast<std::size_t>(face)].image(), x, y);
          })};
}

/// `imported` is an object by name, or an array of objects that hold their names.
void read_imports(const Json& imported, const Path& folder, std::vector<Input>& inputs) {
  for (const auto& item : imported.items()) {
    const Json& entry = item.value();
    const std::string name =
        checked_name(imported.is_object() ? Json(item.key()) : member(entry, "NAME"));
    if (member(entry, "TYPE") == "cube") {
      inputs.push_back(read_cube(name, member(entry, "PATH"), folder));
    } else {
      inputs.push_back({"sampler2D",
                        {name, "A picture that the shader imports", Type::kPicture,
                         entry.at("PATH").get<std::string>()}});
    }
  }
}

void read_step(const Json& entry, Step& step) {
  const auto read_length = [&](const char* key, std::string& length) {
    const Json& value = member(entry, key);
    if (!value.is_null())
      length = value.is_string() ? replaced(text_of(value), "$", "")
                                 : fmt::to_string(value.get<double>());
  };
  step.persistent = step.persistent || flag_of(member(entry, "PERSISTENT"));
  step.is_float = step.is_float || flag_of(member(entry, "FLOAT"));
  read_length("WIDTH", step.width);
  read_length("HEIGHT", step.height);
}

std::vector<Step> read_steps(const Json& root) {
  const Json& passes = member(root, "PASSES");
  if (passes.size() > kMostSteps)
    throw Error(fmt::format("{} passes are over the limit of {}", passes.size(), kMostSteps));
  // Settings belong to the buffer, whichever of its passes has them.
  std::map<std::string, Step> buffers;
  const Json& version_1 = member(root, "PERSISTENT_BUFFERS");
  for (const auto& item : version_1.items()) {
    Step& buffer = buffers[version_1.is_object() ? item.key() : text_of(item.value())];
    buffer.persistent = true;
    read_step(item.value(), buffer);
  }
  std::vector<Step> steps;
  for (const Json& entry : passes) {
    Step& step = steps.emplace_back();
    if (text_of(member(entry, "TARGET")).empty()) continue;
    step.target = checked_name(entry["TARGET"]);
    buffers[step.target].target = step.target;
    read_step(entry, buffers[step.target]);
  }
  for (Step& step : steps) {
    if (!step.target.empty()) step = buffers[step.target];
  }
  return steps.empty() ? std::vector<Step>(1) : steps;
}

/// Gives the pass's input to one image input, and says what becomes of the others.
std::string choose_primary(std::vector<Input>& inputs) {
  std::vector<Parameter*> images;
  for (Input& input : inputs) {
    if (input.parameter.type == Type::kPicture && !input.table) images.push_back(&input.parameter);
  }
  std::ranges::stable_partition(images, [](const Parameter* image) {
    return image->name == "inputImage" || image->name == "startImage";
  });
  for (Parameter* image : images) {
    image->required = image->name == "endImage";
    image->help += image->required ? ", which the input turns into" : "; without one, the input";
  }
  return images.empty() ? "" : images.front()->name;
}

}  // namespace

std::optional<std::string_view> find_header(std::string_view text) {
  const std::size_t open = text.find("/*");
  if (open == std::string_view::npos) return std::nullopt;
  const std::string_view inside = text.substr(open + 2, text.find("*/", open + 2) - open - 2);
  return trimmed(inside).starts_with('{') ? std::optional(inside) : std::nullopt;
}

Header read_header(std::string_view text, const Path& path) {
  const std::optional<std::string_view> json = find_header(text);
  if (!json)
    throw Error(Location{path.string()}, "an ISF file starts with a comment of JSON, /*{ ... }*/");
  const Location where{path.string(), glsl::line_at(text, text.find("/*"))};
  return read_json(*json, where, [&](const Json& root) {
    try {
      Header header{text_of(member(root, "DESCRIPTION")),
                    text_of(member(root, "CREDIT")),
                    {},
                    "",
                    read_steps(root)};
      for (const Json& entry : member(root, "INPUTS")) header.inputs.push_back(read_input(entry));
      header.primary = choose_primary(header.inputs);
      read_imports(member(root, "IMPORTED"), path.parent_path(), header.inputs);
      return header;
    } catch (const Error& error) {
      throw error.within(path.string());
    }
  });
}

}  // namespace postfx::isf
