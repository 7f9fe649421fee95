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

/// Catches here what the driver could only report from the generated code.
void check_code(const Effect& effect) {
  const glsl::Outline outline = glsl::outline(effect.code.text());
  const auto require = [&](const Stage& stage, const std::string& function) {
    if (outline.functions.contains(function)) return;
    throw Error(stage.location, fmt::format("the file defines no function '{}'", function));
  };
  bool has_area = false;
  for (const Stage& stage : effect.stages) {
    using enum Stage::Kind;
    has_area = has_area || stage.kind == kArea;
    if (stage.kind == kPoint || stage.kind == kArea || stage.kind == kSpread)
      require(stage, stage.name);
    if (stage.kind == kSpread) require(stage, stage.name + "_centre");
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
