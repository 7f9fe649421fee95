#include "effects/effect_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/toml.h"
#include "effects/mesh_stage.h"
#include "effects/parameter_tables.h"
#include "effects/stage_tables.h"
#include "glsl/include.h"

namespace postfx {
namespace {

struct Parts {
  std::string header;  ///< Padded with empty lines, so that its line numbers are the file's.
  std::string code;
};

int lines_before(std::string_view text, std::size_t offset) {
  return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::size_t line_end(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size());
}

std::size_t find_header(std::string_view text) {
  std::size_t open = text.find("/*");
  while (open != std::string_view::npos &&
         trimmed(text.substr(open + 2, line_end(text, open) - open - 2)) != "postfx") {
    open = text.find("/*", open + 2);
  }
  return open;
}

Parts split_file(std::string_view text, const std::string& file) {
  const std::size_t open = find_header(text);
  if (open == std::string_view::npos) {
    throw Error(
        Location{file},
        "expected a header that starts with the line '/* postfx'; see docs/writing-effects.md");
  }
  const std::size_t start = line_end(text, open);
  const std::size_t close = text.find("*/", start);
  if (close == std::string_view::npos)
    throw Error({file, lines_before(text, open) + 1}, "the header is never closed with */");
  Parts parts;
  parts.header.assign(static_cast<std::size_t>(lines_before(text, open)), '\n');
  parts.header += text.substr(start, close - start);
  // What stands before the header, such as a licence, stays part of the code.
  parts.code = text.substr(0, open);
  parts.code.append(static_cast<std::size_t>(lines_before(text, close) - lines_before(text, open)),
                    '\n');
  parts.code += text.substr(close + 2);
  return parts;
}

Space read_space(const TomlTable& header) {
  using enum Space::Curve;
  Space space;
  space.curve =
      header
          .choice<Space::Curve>(
              "space", {{"encoded", kEncoded}, {"linear", kLinear}, {"mix", kMix}, {"any", kAny}})
          .value_or(kEncoded);
  space.premultiplied = header.choice<bool>("alpha", {{"straight", false}, {"premultiplied", true}})
                            .value_or(space.curve == kMix);
  return space;
}

void read_adds(const TomlTable& header, Script& script) {
  script.opaque = header.boolean("opaque").value_or(false);
  if (header.find("adds") == nullptr && header.find("may-add") == nullptr) return;
  script.colour = Adds::kNo;
  script.alpha = Adds::kNo;
  for (const auto& [key, adds] : {std::pair{"may-add", Adds::kMaybe}, {"adds", Adds::kYes}}) {
    for (const std::string& what : header.strings(key).value_or(std::vector<std::string>{})) {
      if (what != "color" && what != "colour" && what != "alpha") {
        throw header.error(key, fmt::format(R"(may hold "color" and "alpha", not "{}")", what));
      }
      (what == "alpha" ? script.alpha : script.colour) = adds;
    }
  }
}

void read_formulas(const TomlTable& header, Script& script) {
  for (const auto& [name, expression, location] : header.named_texts("let")) {
    check_identifier(name, location);
    script.lets.push_back({expression, name, location});
  }
  for (const TomlTable& check : header.tables("check", {"that", "else"})) {
    script.checks.push_back(
        {check.required_string("that"), check.required_string("else"), check.location()});
  }
}

void require(const glsl::Outline& outline, const Stage& stage, const std::string& result,
             const std::string& name, const std::vector<std::string>& parameters) {
  const auto [first, last] = outline.functions.equal_range(name);
  const glsl::Outline::Signature wanted{result, parameters.size()};
  if (std::any_of(first, last, [&](const auto& function) { return function.second == wanted; }))
    return;
  const bool may_lack_reach =
      stage.kind == Stage::Kind::kPoint && first != last && first->second.parameters == 0;
  throw Error(stage.location, fmt::format("the code must define {} {}({}){}", result, name,
                                          fmt::join(parameters, ", "),
                                          may_lack_reach ? ", or the header a 'reach'" : ""));
}

/// Catches here what the driver could only report from the generated code.
void check_code(const Script& script) {
  const glsl::Outline& outline = script.outline;
  if (!outline.balanced && !outline.mentioned.contains("endif")) {
    throw Error(Location{script.file}, "its braces or parentheses do not pair up");
  }
  if (outline.mentioned.contains("uniform")) {
    throw Error(Location{script.file},
                "nothing would set a 'uniform'; declare it under [params] instead");
  }
  bool has_area = false;
  for (const Stage& stage : script.stages) {
    using enum Stage::Kind;
    has_area = has_area || stage.kind == kArea;
    if (stage.kind == kPoint)
      require(outline, stage, "vec4", stage.function,
              std::vector<std::string>(stage.inputs.size(), "vec4"));
    if (stage.kind == kMesh) check_mesh_stage(stage, outline);
    if (stage.kind == kResample) require(outline, stage, "float", stage.function, {"float"});
    if (stage.kind == kArea) require(outline, stage, "vec4", stage.function, {});
    if (stage.kind == kSpread) require(outline, stage, "vec4", stage.function, {"vec2", "ivec2"});
    if (stage.kind == kSpread)
      require(outline, stage, "ivec2", stage.function + "_centre", {"vec2"});
  }
  if (!has_area && outline.mentioned.contains("tap") && !outline.globals.contains("tap")) {
    throw Error(script.stages.front().location,
                "the code reads neighbours with tap(), so the header must declare its 'reach'");
  }
}

}  // namespace

bool is_effect_file(std::string_view text) { return find_header(text) != std::string_view::npos; }

Effect parse_effect_file(std::string_view text, const Path& path) {
  const Parts parts = split_file(text, path.string());
  const toml::table root = parse_toml(parts.header, path.string());
  const TomlTable header(root, {"summary", "details", "space", "alpha", "adds", "may-add", "opaque",
                                "reach", "params", "let", "check", "stage", "placement"});

  const auto script = std::make_shared<Script>();
  script->name = path.stem().string();
  script->file = path.string();
  script->space = read_space(header);
  read_adds(header, *script);
  script->parameters = read_parameters(header, script->masks);
  read_formulas(header, *script);
  script->stages = read_stages(header, script->parameters);
  script->code = glsl::expand_includes(parts.code, path);
  script->outline = glsl::outline(script->code.text());
  check_code(*script);
  return {.name = script->name,
          .family = path.parent_path().filename().string(),
          .summary = header.string("summary").value_or(""),
          .details = std::string(trimmed(header.string("details").value_or(""))),
          .parameters = with_placement(*script, header),
          .folder = path.parent_path(),
          .space = script->space,
          .expand = [script](const Use& use) { return expand_script(*script, use); }};
}

}  // namespace postfx
