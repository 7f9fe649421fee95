// Checks on the project's own suite. CTest runs the suite itself through `postfx test`.

#include <fmt/format.h>

#include <regex>

#include "pipeline/library.h"
#include "support/support.h"

namespace postfx::test {
namespace {

class Golden : public InFolder, public ::testing::WithParamInterface<std::string> {};

TEST_P(Golden, EveryEffectHasACaseThatATenthMoreOrLessFails) {
  const std::string& effect = GetParam();
  succeed(fmt::format("cp -r '{}' golden", (source_dir() / "golden").string()));
  std::string file;
  for (const std::string& name : files_in("golden")) {
    if (name.ends_with(".toml") &&
        read("golden/" + name).find("name = \"" + effect + "\"\n") != std::string::npos)
      file = "golden/" + name;
  }
  const std::string suite = file.empty() ? "" : read(file);
  const std::regex main_case(
      fmt::format(R"((name = "{0}"\n(?:.+\n)*?passes = \[.*?"{0}:(?:\w+=)?)([-.\d]+))", effect));
  std::smatch found;
  ASSERT_TRUE(std::regex_search(suite, found, main_case))
      << "golden/ needs a case named " << effect << ", whose first pass gives it a value";
  for (const double factor : {1.0, 0.9, 1.1}) {
    write(file, fmt::format("{}{}{:.6g}{}", found.prefix().str(), found.str(1),
                            std::stod(found[2]) * factor, found.suffix().str()));
    // The brackets make it a pattern, which must match the whole name.
    const Finished finished =
        shell(fmt::format("postfx test {} --filter '[{}]{}'", file, effect[0], effect.substr(1)));
    EXPECT_EQ(finished.status, factor == 1 ? 0 : 1) << factor << finished.out << finished.err;
    EXPECT_EQ(std::regex_search(finished.out, std::regex("differ|the size is")), factor != 1)
        << finished.out;
  }
}

std::vector<std::string> effect_names() {
  std::vector<std::string> names;
  for (const auto& effect : known_effects()) names.push_back(effect->name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, Golden, ::testing::ValuesIn(effect_names()), [](const auto& effect) {
  return std::regex_replace(effect.param, std::regex("-"), "_");
});

}  // namespace
}  // namespace postfx::test
