#include "suite/suite.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/toml.h"
#include "batch/recipe_options.h"
#include "image/inputs.h"

namespace postfx {
namespace {

constexpr int kVersion = 1;

std::vector<std::string> setting_keys() {
  std::vector<std::string> keys = {"input", "passes", "format", "no-fuse", "strip"};
  keys.insert(keys.end(), kRecipeKeys.begin(), kRecipeKeys.end());
  keys.insert(keys.end(), Criteria::kKeys.begin(), Criteria::kKeys.end());
  return keys;
}

const Format* default_format(const Recipe& recipe, const Format* input) {
  const bool only_floats = input != nullptr && input->writable() && !input->holds(Depth::kUint8);
  return find_format((recipe.depth ? is_floating(*recipe.depth) : only_floats) ? "exr" : "png");
}

/// A case's table over the suite's defaults.
class CaseReader {
 public:
  CaseReader(const TomlTable& own, const TomlTable& defaults, const Path& suite)
      : own_(own), defaults_(defaults), suite_(suite), folder_(suite.parent_path()) {}

  /// Several if the input is a folder.
  [[nodiscard]] std::vector<Case> read() const {
    Case test{read_name(), suite_, own_.location("name"), {}, read_recipe(),
              nullptr,     true,   read_criteria()};
    if (const auto format = table_of("format").string("format")) {
      at("format", [&] {
        test.format_is_default = false;
        test.format = &writable_format(*format);
        if (test.recipe->depth) test.format->require(*test.recipe->depth);
      });
    }
    if (test.format_is_default) test.format = default_format(*test.recipe, nullptr);
    if (!has_input() && test.recipe->size) return {test};
    const std::optional<std::string> input = table_of("input").string("input");
    if (!input) throw own_.error("input", "is missing; a case needs an input or a size");
    const Inputs found = find_inputs({folder_ / *input});
    if (found.files.empty()) throw table_of("input").error("input", "is a folder with no pictures");
    std::vector<Case> cases(found.files.size(), test);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i].input = found.files[i].path;
      if (test.format_is_default)
        cases[i].format = default_format(*test.recipe, found.files[i].format);
      if (found.from_folder)
        cases[i].name = test.name / Path(found.files[i].relative).replace_extension();
    }
    return cases;
  }

 private:
  [[nodiscard]] const TomlTable& table_of(std::string_view key) const {
    return own_.find(key) != nullptr || defaults_.find(key) == nullptr ? own_ : defaults_;
  }

  /// A case's own size stands instead of a default input.
  [[nodiscard]] bool has_input() const {
    return own_.find("input") != nullptr ||
           (own_.find("size") == nullptr && defaults_.find("input") != nullptr);
  }

  /// Gives whatever `read` throws the key's place.
  void at(std::string_view key, const std::function<void()>& read) const {
    try {
      read();
    } catch (const Error& error) {
      throw Error(table_of(key).location(key), fmt::format("'{}': {}", key, error.what()));
    }
  }

  [[nodiscard]] std::string read_name() const {
    std::string name = own_.required_string("name");
    const auto leaves = [](std::string_view part) {
      return part.empty() || part == "." || part == "..";
    };
    if (std::ranges::any_of(split(name, '/'), leaves) || name.find('\0') != std::string::npos) {
      throw own_.error("name", fmt::format("must be a path inside {}/", kGoldenFolder));
    }
    return name;
  }

  [[nodiscard]] std::shared_ptr<const Recipe> read_recipe() const {
    auto recipe = std::make_shared<Recipe>();
    const std::vector<std::string> passes =
        table_of("passes").strings("passes").value_or(std::vector<std::string>{});
    at("passes", [&] { recipe->pipeline = Pipeline(passes, folder_); });
    recipe->planning.fuse = !table_of("no-fuse").boolean("no-fuse").value_or(false);
    recipe->strip = table_of("strip").boolean("strip").value_or(false);
    for (const std::string_view key : kRecipeKeys) {
      if (const auto text = table_of(key).typed_text(key))
        at(key, [&] { set_option(*recipe, key, *text, folder_); });
    }
    if (has_input() && own_.find("size") != nullptr && !recipe->pipeline.uses_viewport()) {
      throw own_.error("size", "makes a canvas to use instead of an input; set only one of them");
    }
    return recipe;
  }

  [[nodiscard]] Criteria read_criteria() const {
    const auto is_set = [&](std::string_view key) { return table_of(key).find(key) != nullptr; };
    const bool own_bounds = is_set("tolerance") || is_set("allow") || is_set("metric");
    Criteria criteria = own_bounds ? Criteria{} : driver_criteria();
    for (const std::string_view key : Criteria::kKeys) {
      // The default threshold belongs to the default metric.
      const TomlTable& table =
          key == "threshold" && own_.find("metric") != nullptr ? own_ : table_of(key);
      if (table.find(key) == nullptr) continue;
      for (const std::string& text : key == "ignore"
                                         ? table.typed_texts(key)
                                         : std::vector{table.typed_text(key).value_or("")}) {
        at(key,
           [&] { criteria.set(key, key == "ignore-mask" ? (folder_ / text).string() : text); });
      }
    }
    at("threshold", [&] { criteria.check(); });
    return criteria;
  }

  const TomlTable& own_;
  const TomlTable& defaults_;
  const Path& suite_;
  Path folder_;
};

}  // namespace

Path Case::file_in(std::string_view folder) const {
  return suite.parent_path() / folder / fmt::format("{}.{}", name, format->extensions.front());
}

Criteria driver_criteria() {
  // docs/testing.md has the measurements behind these.
  Criteria criteria;
  criteria.tolerance = 0.02;
  criteria.allow = {1, true};
  criteria.max_error = 1;
  return criteria;
}

std::vector<Case> read_suite(const Path& file) {
  const toml::table root = parse_toml(read_text_file(file), file.string());
  if (const toml::node* version = root.get("version");
      version != nullptr && version->value<int>() != kVersion) {
    throw Error({file.string(), static_cast<int>(version->source().begin.line)},
                fmt::format("'version' must be {}; a later one needs a later postfx", kVersion));
  }
  const TomlTable suite(root, {"version", "defaults", "case"});
  const toml::table none;
  std::vector<std::string> keys = setting_keys();
  const TomlTable defaults(suite.find("defaults") != nullptr ? *suite.find("defaults") : none,
                           keys);
  keys.emplace_back("name");
  std::vector<Case> cases;
  for (const TomlTable& table : suite.tables("case", keys)) {
    for (Case& test : CaseReader(table, defaults, file).read()) cases.push_back(std::move(test));
  }
  return cases;
}

bool looks_like_suite(const Path& file) {
  // Near misses count, so that a misspelt suite is refused rather than skipped.
  return std::ranges::any_of(parse_toml(read_text_file(file), file.string()),
                             [](const auto& entry) {
                               const std::string key = lowercase(entry.first.str());
                               return entry.second.is_array_of_tables()
                                          ? suggestion(key, {"case"}).starts_with("; did you mean")
                                          : key == "case" || key == "cases";
                             });
}

}  // namespace postfx
