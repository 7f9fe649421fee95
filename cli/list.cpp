#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "pipeline/library.h"
#include "report/json.h"

namespace postfx::cli {
namespace {

Status list_as_json() {
  for (const auto& effect : known_effects()) {
    Json parameters = Json::array();
    for (const Parameter& parameter : effect->parameters) {
      parameters.push_back({{"name", parameter.name},
                            {"help", parameter.help},
                            {"takes", parameter.expected()},
                            {"default", parameter.preset ? Json(*parameter.preset) : Json()},
                            {"required", parameter.required}});
    }
    print(json_text({{"name", effect->name},
                     {"family", effect->family},
                     {"summary", effect->summary},
                     {"details", effect->details},
                     {"parameters", parameters}}) +
          "\n");
  }
  return kAllWell;
}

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

Action define_list(CLI::App& command) {
  const CLI::Option* json =
      command.add_flag("--json")->description("Print a line of JSON for each, with its parameters");
  return [json] { return json->count() > 0 ? list_as_json() : list(); };
}

}  // namespace postfx::cli
