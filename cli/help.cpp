#include <fmt/format.h>

#include <memory>

#include "commands.h"
#include "console.h"
#include "man_page.h"
#include "pipeline/library.h"

namespace postfx::cli {
namespace {

std::string_view space_text(const Space& space) {
  switch (space.curve) {
    case Space::Curve::kEncoded:
      return "encoded values";
    case Space::Curve::kLinear:
      return "linear light";
    case Space::Curve::kAny:
      return "values as they come";
    case Space::Curve::kMix:
      break;
  }
  return "linear light, or on encoded values under --mix encoded";
}

std::string describe(const Effect& effect, const std::string& typed) {
  std::string usage = typed;
  std::string parameters;
  for (const Parameter& parameter : effect.parameters) {
    usage += parameter.required ? ":" + parameter.name : "[:" + parameter.name + "]";
    parameters += fmt::format("  {:<11} {}\n  {:<12}{}; {}\n", parameter.name, parameter.help, "",
                              parameter.expected(),
                              parameter.preset     ? "default " + *parameter.preset
                              : parameter.required ? "required"
                                                   : "optional");
  }
  std::string text = fmt::format("{}: {}\n\nUsage: -p {}\n\n", effect.name, effect.summary, usage);
  if (!parameters.empty()) text += parameters + "\n";
  if (!effect.details.empty()) text += effect.details + "\n";
  return text + fmt::format("It works on {}.\n", space_text(effect.space));
}

Status help(const CLI::App& program, const std::string& topic) {
  const auto commands = program.get_subcommands(
      [&](const CLI::App* command) { return command->get_name() == topic; });
  if (topic.empty()) {
    print(program.get_formatter()->make_help(&program, "postfx", CLI::AppFormatMode::Normal));
  } else if (!commands.empty()) {
    print(commands.front()->help("postfx"));
  } else {
    print(describe(*load_effect(topic), topic));
  }
  return kAllWell;
}

}  // namespace

Action define_help(CLI::App& command) {
  const auto topic = std::make_shared<std::string>();
  command.add_option("topic", *topic, "An effect, a shader file or a command")->type_name("");
  const CLI::Option* man = command.add_flag("--man")->description("Print the man page, in roff");
  return [topic, man, program = command.get_parent()] {
    if (man->count() == 0) return help(*program, *topic);
    print(man_page(*program));
    return kAllWell;
  };
}

}  // namespace postfx::cli
