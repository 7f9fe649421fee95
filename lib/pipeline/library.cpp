#include "pipeline/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/text.h"
#include "effects/effect_file.h"
#include "glsl/embedded.h"
#include "import/dialects.h"
#include "pipeline/pipeline_file.h"

namespace postfx {
namespace {

using Shared = std::shared_ptr<const Effect>;

bool is_effect(const EmbeddedFile& file) { return !file.path.starts_with("lib/"); }

std::vector<Dialect> all_dialects() {
  std::vector<Dialect> dialects = {
      {"postfx", [](std::string_view text, const Path&) { return is_effect_file(text); },
       parse_effect_file},
      {"pipeline", is_pipeline_file, parse_pipeline_file}};
  std::ranges::copy(foreign_dialects(), std::back_inserter(dialects));
  return dialects;
}

Shared parse(std::string_view text, const Path& path, const std::string& wanted) {
  std::vector<std::string> names;
  for (const Dialect& dialect : all_dialects()) {
    if (wanted.empty() ? dialect.recognises(text, path) : dialect.name == wanted)
      return std::make_shared<const Effect>(dialect.import(text, path));
    names.emplace_back(dialect.name);
  }
  if (!wanted.empty())
    throw Error(fmt::format("unknown dialect '{}'{}", wanted, suggestion(wanted, names)));
  throw Error(Location{path.string()},
              fmt::format("it is in no dialect that postfx knows ({}). An effect of your own "
                          "starts with the line '/* postfx'; see docs/writing-effects.md",
                          fmt::join(names, ", ")));
}

/// Each is parsed once, since effects use others in every frame.
Shared built_in(const EmbeddedFile& file) {
  static std::recursive_mutex mutex;  // a look is made of others
  static std::map<std::string_view, Shared> parsed;
  const std::scoped_lock lock(mutex);
  Shared& effect = parsed[file.path];
  if (!effect) effect = parse(file.text, file.path, "");
  return effect;
}

std::vector<Path> search_folders() {
  const char* list = std::getenv("POSTFX_PATH");
  std::vector<Path> folders;
  for (const std::string_view folder : split(list != nullptr ? list : "", ':')) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

/// The files in POSTFX_PATH that can be named without their extension.
std::vector<Path> users_files() {
  std::vector<Path> files;
  for (const Path& folder : search_folders()) {
    const auto first = std::ssize(files);
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
      const Path extension = entry.path().extension();
      if (extension == ".glsl" || extension == ".toml") files.push_back(entry.path());
    }
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::optional<Path> find_file(const std::string& name, const Path& folder) {
  std::error_code ignored;
  if (file_id(folder / name) && !std::filesystem::is_directory(folder / name, ignored))
    return folder / name;
  for (const Path& other : search_folders()) {
    if (std::filesystem::is_regular_file(other / name, ignored)) return other / name;
  }
  for (const Path& file : users_files()) {
    if (file.stem() == name) return file;
  }
  if (name.find_first_of("./") != std::string::npos) return folder / name;
  return std::nullopt;
}

}  // namespace

std::vector<Shared> known_effects() {
  std::vector<Shared> effects;
  for (const EmbeddedFile& file : glsl::embedded_shaders()) {
    if (is_effect(file)) effects.push_back(built_in(file));
  }
  for (const Path& file : users_files()) {
    const std::string text = read_text_file(file);
    if (!is_effect_file(text) && file.extension() != ".toml") continue;
    Effect effect;
    try {
      effect = *parse(text, file, "");
    } catch (const Error& error) {
      effect.summary = fmt::format("(broken: {})", error.what());
    }
    effect.name = file.stem().string();
    effect.family = file.parent_path().string();
    effects.push_back(std::make_shared<const Effect>(std::move(effect)));
  }
  return effects;
}

Shared load_effect(const std::string& name, const Path& folder, const std::string& dialect) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : glsl::embedded_shaders()) {
    if (!is_effect(file)) continue;
    const std::string_view leaf = file.path.substr(file.path.rfind('/') + 1);
    if (names.emplace_back(leaf.substr(0, leaf.rfind('.'))) == name) return built_in(file);
  }
  if (const std::optional<Path> file = find_file(name, folder))
    return parse(read_text_file(*file), *file, dialect);
  for (const Path& file : users_files()) names.push_back(file.stem().string());
  const std::string hint = suggestion(name, names);
  throw Error(fmt::format("unknown effect '{}'{}", name,
                          hint.empty() ? "; 'postfx list' shows them all" : hint));
}

}  // namespace postfx
