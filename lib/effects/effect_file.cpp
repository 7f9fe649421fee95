#include "effects/effect_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/toml.h"
#include "effects/header_tables.h"
#include "glsl/include.h"

namespace postfx {
namespace {

struct Parts {
  std::string header;  ///< Padded with empty lines, so that its line numbers are the file's.
  std::string code;
};

Parts split_file(std::string_view text, const std::string& file) {
  constexpr std::string_view kMark = "postfx";
  const auto lines_before = [&](std::size_t offset) {
    return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
  };
  for (std::size_t open = text.find("/*"); open != std::string_view::npos;
       open = text.find("/*", open + 2)) {
    const std::size_t line_end = std::min(text.find('\n', open), text.size());
    if (trimmed(text.substr(open + 2, line_end - open - 2)) != kMark) continue;
    const std::size_t close = text.find("*/", line_end);
    if (close == std::string_view::npos) {
      throw Error({file, lines_before(open) + 1}, "the header is never closed with */");
    }
    Parts parts;
    parts.header.assign(static_cast<std::size_t>(lines_before(open)), '\n');
    parts.header += text.substr(line_end, close - line_end);
    // What stands before the header, such as a licence, stays part of the code.
    parts.code = text.substr(0, open);
    parts.code.append(static_cast<std::size_t>(lines_before(close) - lines_before(open)), '\n');
    parts.code += text.substr(close + 2);
    return parts;
  }
  throw Error(
      Location{file},
      "expected a header that starts with the line '/* postfx'; see docs/writing-effects.md");
}

Space read_space(const TomlTable& header) {
  using enum Space::Curve;
  Space space;
  space.curve = header
                    .choice<Space::Curve>(
                        "space", {{"encoded", kEncoded}, {"linear", kLinear}, {"mix", kMix}})
                    .value_or(kEncoded);
  space.premultiplied = header.choice<bool>("alpha", {{"straight", false}, {"premultiplied", true}})
                            .value_or(space.curve == kMix);
  return space;
}

void read_adds(const TomlTable& header, Effect& effect) {
  const auto adds = header.strings("adds");
  if (!adds) return;
  effect.colour = Adds::kNo;
  effect.alpha = Adds::kNo;
  for (const std::string& what : *adds) {
    if (what == "color" || what == "colour") {
      effect.colour = Adds::kYes;
    } else if (what == "alpha") {
      effect.alpha = Adds::kYes;
    } else {
      throw header.error("adds", fmt::format(R"(may hold "color" and "alpha", not "{}")", what));
    }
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
void check_code(const Effect& effect) {
  const glsl::Outline outline = glsl::outline(effect.code.text());
  if (!outline.balanced && !outline.mentioned.contains("endif")) {
    throw Error(Location{effect.file}, "its braces or parentheses do not pair up");
  }
  if (outline.mentioned.contains("uniform")) {
    throw Error(Location{effect.file},
                "nothing would set a 'uniform'; declare it under [params] instead");
  }
  bool has_area = false;
  for (const Stage& stage : effect.stages) {
    using enum Stage::Kind;
    has_area = has_area || stage.kind == kArea;
    if (stage.kind == kPoint)
      require(outline, stage, "vec4", stage.name,
              std::vector<std::string>(stage.inputs.size(), "vec4"));
    if (stage.kind == kArea) require(outline, stage, "vec4", stage.name, {});
    if (stage.kind == kSpread) require(outline, stage, "vec4", stage.name, {"vec2", "ivec2"});
    if (stage.kind == kSpread) require(outline, stage, "ivec2", stage.name + "_centre", {"vec2"});
  }
  if (!has_area && outline.mentioned.contains("tap") && !outline.globals.contains("tap")) {
    throw Error(effect.stages.front().location,
                "the code reads neighbours with tap(), so the header must declare its 'reach'");
  }
}

}  // namespace

Effect parse_effect_file(std::string_view text, const Path& path) {
  const Parts parts = split_file(text, path.string());
  const toml::table root = parse_toml(parts.header, path.string());
  const TomlTable header(
      root, {"summary", "details", "space", "alpha", "adds", "reach", "params", "stage"});

  Effect effect;
  effect.name = path.stem().string();
  effect.family = path.parent_path().filename().string();
  effect.summary = header.string("summary").value_or("");
  effect.details = trimmed(header.string("details").value_or(""));
  effect.space = read_space(header);
  read_adds(header, effect);
  effect.parameters = read_parameters(header);
  effect.stages = read_stages(header);
  effect.code = glsl::expand_includes(parts.code, path);
  effect.file = path.string();
  check_code(effect);
  return effect;
}

}  // namespace postfx
