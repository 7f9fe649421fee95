#include "complete.h"

#include "base/text.h"
#include "pipeline/library.h"

namespace postfx::cli {
namespace {

using Words = std::vector<std::string>;

Words pass_candidates(const std::string& word) {
  Words found;
  if (word.find(':') == std::string::npos) {
    for (const auto& effect : known_effects()) found.push_back(effect->name);
    return found;
  }
  const std::string before = word.substr(0, word.rfind(':') + 1);
  const bool at_value = word.find('=', before.size()) != std::string::npos;
  const auto effect = load_effect(word.substr(0, word.find(':')));
  for (const Parameter& parameter : effect->parameters) {
    const std::string key = before + parameter.name + "=";
    const Words values =
        parameter.type == Parameter::Type::kBool ? Words{"true", "false"} : parameter.choices;
    for (const std::string& value : at_value ? values : Words{""}) found.push_back(key + value);
  }
  for (const char* general : {"as=", "in=", "mask=", "opacity="}) {
    if (!at_value) found.push_back(before + general);
  }
  return found;
}

Words candidates(const CLI::App& program, const Words& words) {
  Words found;
  for (const CLI::App* command : program.get_subcommands({})) {
    if (words.size() == 1) found.push_back(command->get_name());
    if (words.size() == 1 || command->get_name() != words.front()) continue;
    const std::string& previous = words[words.size() - 2];
    if (previous == "-p" || previous == "--pass" || previous == "help")
      return pass_candidates(words.back());
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) {
        if (words.back().starts_with('-')) found.push_back("--" + name);
        if (previous != "--" + name || option->get_type_name().find('|') == std::string::npos)
          continue;
        const std::string choices = option->get_type_name();
        for (const std::string_view choice : split(choices, '|')) found.emplace_back(choice);
      }
    }
  }
  return found;
}

}  // namespace

std::string completions(const CLI::App& program, const Words& words) {
  std::string lines;
  for (const std::string& candidate : words.empty() ? Words{} : candidates(program, words)) {
    if (candidate.starts_with(words.back())) lines += candidate + "\n";
  }
  return lines;
}

}  // namespace postfx::cli
