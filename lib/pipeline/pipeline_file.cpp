#include "pipeline/pipeline_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/protected_files.h"
#include "base/text.h"
#include "effects/parameter_tables.h"
#include "pipeline/chain.h"

namespace postfx {
namespace {

/// Marks a file as being read, so that one which comes to use itself is caught.
class Reading {
 public:
  explicit Reading(const Path& path) {
    constexpr std::size_t kDeepest = 32;
    constexpr int kMostFiles = 2000;
    if (open.empty()) files = 0;
    const auto same = std::ranges::find(open, resolved(path), resolved);
    if (same != open.end()) {
      std::string cycle;
      for (const Path& file : std::span(same, open.end())) cycle += file.string() + " uses ";
      throw Error("pipeline files form a cycle: " + cycle + path.string());
    }
    if (open.size() == kDeepest)
      throw Error(fmt::format("pipeline files are nested past the limit of {}", kDeepest));
    if (++files > kMostFiles)
      throw Error(fmt::format("pipeline files use others more than {} times", kMostFiles));
    open.push_back(path);
  }
  ~Reading() { open.pop_back(); }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

 private:
  static inline thread_local std::vector<Path> open;
  static inline thread_local int files = 0;
};

}  // namespace

bool is_pipeline_file(std::string_view text, const Path& path) {
  return lowercase(path.extension().string()) == ".toml" ||
         std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
           return replaced(line, " ", "").starts_with("passes=[");
         });
}

Effect parse_pipeline_file(std::string_view text, const Path& path) {
  const Reading reading(path);
  const toml::table root = parse_toml(text, path.string());
  if (const toml::node* misplaced = root.at_path("params.passes").node();
      misplaced != nullptr && misplaced->is_array()) {
    throw Error({path.string(), static_cast<int>(misplaced->source().begin.line)},
                "'passes' must come before [params]");
  }
  const TomlTable file(root, {"summary", "details", "passes", "params"});
  Scope scope{path.parent_path()};
  std::set<std::string> masks;
  scope.parameters = read_parameters(file, masks);
  for (const Parameter& parameter : scope.parameters) {
    if (parameter.type == Parameter::Type::kPicture && (parameter.required || parameter.preset))
      scope.labels.insert(parameter.name);
  }

  const auto passes = file.strings("passes");
  if (!passes)
    throw file.error("passes", R"(is missing; expected a list such as ["contrast:1.2", "bloom"])");
  const auto chain = std::make_shared<Chain>(scope);
  for (std::size_t i = 0; i < passes->size(); ++i) {
    try {
      chain->add((*passes)[i]);
    } catch (const Error& error) {
      throw Error(file.location("passes", i), error.what());
    }
  }
  return {.name = path.stem().string(),
          .family = path.parent_path().filename().string(),
          .summary = file.string("summary").value_or(""),
          .details = std::string(
              trimmed(fmt::format("{}\n\nIt runs:\n  {}", file.string("details").value_or(""),
                                  fmt::join(*passes, "\n  ")))),
          .parameters = scope.parameters,
          .folder = scope.folder,
          .space = {},
          .uses_viewport = chain->uses_viewport(),
          .expand = [chain](const Use& use) {
            return chain->expand(use.graph, use.input, use.key, use.arguments);
          }};
}

}  // namespace postfx
