#include "effects/library.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/effect_file.h"
#include "glsl/embedded.h"

namespace postfx {
namespace {

bool is_effect(const EmbeddedFile& file) { return !file.path.starts_with("lib/"); }

}  // namespace

std::vector<Effect> built_in_effects() {
  std::vector<Effect> effects;
  for (const EmbeddedFile& file : glsl::embedded_shaders()) {
    if (is_effect(file)) effects.push_back(parse_effect_file(file.text, file.path));
  }
  return effects;
}

Effect load_effect(const std::string& name, const Path& folder) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : glsl::embedded_shaders()) {
    if (!is_effect(file)) continue;
    names.push_back(Path(file.path).stem().string());
    if (names.back() == name) return parse_effect_file(file.text, file.path);
  }
  if (name.find_first_of("./") != std::string::npos || file_id(folder / name)) {
    return parse_effect_file(read_text_file(folder / name), folder / name);
  }
  const std::string hint = suggestion(name, names);
  throw Error(fmt::format("unknown effect '{}'{}", name,
                          hint.empty() ? "; 'postfx list' shows them all" : hint));
}

}  // namespace postfx
