#include "import/retroarch/retroarch.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "image/io.h"
#include "import/retroarch/frame.h"

namespace postfx::retroarch {
namespace {

/// Its numbers as they are stored, whatever profile the file has.
std::any load_lookup(const std::string& name, const Path& folder) {
  const Picture picture = read_picture(folder / name);
  const Image& image = picture.frames.front().image;
  return std::make_shared<const Table>(
      Table{.size = image.size(),
            .format = TexelFormat::of(image.depth()),
            .bytes = {image.bytes().begin(), image.bytes().end()}});
}

Chain load_chain(const Preset& preset) {
  std::vector<std::string> aliases;
  for (const PresetPass& pass : preset.passes) {
    const bool is_name = std::ranges::all_of(
        pass.alias, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    if (is_name && !pass.alias.empty() && !leading_number(pass.alias))
      aliases.push_back(pass.alias);
  }
  Chain chain{{}, preset.lookups};
  for (const PresetPass& pass : preset.passes) {
    if (!file_id(pass.shader))
      throw Error(pass.named_at, fmt::format("there is no file '{}'", pass.shader.string()));
    chain.links.push_back({pass, load_shader(read_text_file(pass.shader), pass.shader, aliases)});
  }
  return chain;
}

/// Menus use parameters as headings too, so only those that some shader reads are offered.
std::vector<Parameter> parameters_of(const Chain& chain, const Preset& preset) {
  std::vector<Parameter> parameters;
  glsl::Names seen;
  for (const Link& link : chain.links) {
    for (const Knob& knob : link.shader.knobs) {
      const auto reads = [&](const Link& one) { return one.shader.mentioned.contains(knob.name); };
      if (!seen.insert(knob.name).second || std::ranges::none_of(chain.links, reads)) continue;
      const auto set = preset.numbers.find(knob.name);
      const double initial = set == preset.numbers.end() ? knob.initial : set->second;
      const auto [least, most] = std::minmax({knob.range.least, knob.range.most, initial});
      parameters.push_back(
          {knob.name, knob.label, Parameter::Type::kFloat, typed({initial}), {{least, most}}});
    }
  }
  for (const Link& link : chain.links) {
    for (const auto* origins : {&link.textures, &link.sizes}) {
      for (const auto& [name, origin] : *origins) {
        if (origin.kind != Origin::Kind::kLookup) continue;
        const Lookup& lookup = chain.lookups[origin.index];
        if (std::ranges::count(parameters, lookup.name, &Parameter::name) > 0) continue;
        parameters.push_back({.name = lookup.name,
                              .help = "A lookup texture",
                              .type = Parameter::Type::kFile,
                              .preset = lookup.file.string(),
                              .load = load_lookup});
      }
    }
  }
  return parameters;
}

}  // namespace

bool recognises(std::string_view text, const Path& path) {
  return is_preset(text, path) || language_of(text, path).has_value();
}

Effect import(std::string_view text, const Path& path) {
  const bool is_alone = !is_preset(text, path);
  const Preset preset = is_alone ? Preset{{{path}}} : parse_preset(text, path);
  const auto chain = std::make_shared<Chain>(
      is_alone ? Chain{{{preset.passes[0], load_shader(text, path, {})}}, {}} : load_chain(preset));
  resolve_names(*chain, preset.feedback_pass);
  return {.name = path.filename().string(),
          .family = "retroarch",
          .summary = is_alone ? "A RetroArch shader"
                              : "A RetroArch preset of " + counted(chain->links.size(), "shader"),
          .details =
              "--size is its viewport. Most expect a picture of about 240 lines.\n"
              "Some, such as Mega Bezel, open with an animation, which --time 10 skips.",
          .parameters = parameters_of(*chain, preset),
          .space = {},
          .uses_viewport = true,
          .expand = [chain](const Use& use) { return add_frame(*chain, use); }};
}

}  // namespace postfx::retroarch
