#include "import/mpv/mpv.h"

#include <algorithm>

#include "base/text.h"
#include "import/mpv/frame.h"

namespace postfx::mpv {

bool recognises(std::string_view text, const Path& /*path*/) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    return trimmed(line).starts_with("//!HOOK");
  });
}

Effect import(std::string_view text, const Path& path) {
  const auto shader = std::make_shared<const UserShader>(parse_user_shader(text, path));
  std::vector<Parameter> parameters;
  for (const Setting& setting : shader->settings) {
    Parameter& parameter = parameters.emplace_back(setting.parameter);
    // mpv fills this one with the frame's time.
    if (parameter.name == "PTS") parameter.preset = std::string("t");
  }
  return {
      .name = path.filename().string(),
      .family = "mpv",
      .summary = "An mpv user shader of " + counted(shader->hooks.size(), "hook"),
      .details =
          "--size is the size that it scales to. Without one, it gets the size that it asks for.",
      .parameters = parameters,
      .space = {},
      .uses_viewport = true,
      .expand = [shader](const Use& use) { return add_frame(*shader, use); }};
}

}  // namespace postfx::mpv
