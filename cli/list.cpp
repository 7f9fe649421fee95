#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "pipeline/library.h"

namespace postfx::cli {
namespace {

Status list() {
  std::string text;
  std::string family;
  for (const auto& effect : known_effects()) {
    if (effect->family != family) text += effect->family + "\n";
    family = effect->family;
    text += fmt::format("  {:<22}{}\n", effect->name, effect->summary);
  }
  print(text + "\n'postfx help EFFECT' describes an effect's parameters.\n");
  return kAllWell;
}

}  // namespace

Action define_list(CLI::App& /*command*/) { return list; }

}  // namespace postfx::cli
