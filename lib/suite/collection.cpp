#include "suite/collection.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "image/inputs.h"

namespace postfx {
namespace {

namespace fs = std::filesystem;

Path folder_of(const Path& suite) {
  return fs::weakly_canonical(fs::absolute(suite).parent_path());
}

bool is_hidden(const Path& path) { return path.filename().string().starts_with('.'); }

std::vector<Path> toml_files(const Path& folder, bool at_any_depth) {
  std::vector<Path> files;
  for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator();
       ++entry) {
    if (!at_any_depth || is_hidden(entry->path())) entry.disable_recursion_pending();
    if (lowercase(entry->path().extension().string()) == ".toml" && !is_hidden(entry->path()))
      files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

/// Some file systems do not tell upper case from lower.
void refuse_shared_goldens(const std::vector<Case>& cases) {
  std::map<std::pair<Path, std::string>, const Case*> owners;
  for (const Case& test : cases) {
    const auto [owner, is_new] =
        owners.try_emplace({folder_of(test.suite), lowercase(test.name)}, &test);
    if (is_new) continue;
    throw Error(test.location,
                fmt::format("'name': '{}' would share its golden with the case at {}", test.name,
                            owner->second->location.text()));
  }
}

bool matches(const std::string& filter, const Case& test) {
  if (filter.find_first_of("*?[") != std::string::npos &&
      fnmatch(filter.c_str(), test.name.c_str(), 0) == 0)
    return true;
  return test.name.find(filter) != std::string::npos;
}

}  // namespace

Collection Collection::find(const std::vector<Path>& paths) {
  Collection found;
  std::set<Path> seen;
  for (const Path& path : paths) {
    const bool is_folder = fs::is_directory(path);
    for (const Path& file : is_folder ? toml_files(path, true) : std::vector{path}) {
      if (!seen.insert(folder_of(file) / file.filename()).second) continue;
      if (is_folder && !looks_like_suite(file)) {
        found.not_suites.push_back(file);
        continue;
      }
      std::vector<Case> cases = read_suite(file);
      if (cases.empty()) throw Error(Location{file.string()}, "it holds no [[case]]");
      std::ranges::move(cases, std::back_inserter(found.cases));
    }
  }
  if (found.cases.empty()) throw Error("nothing to test: found no suite with a [[case]]");
  refuse_shared_goldens(found.cases);
  return found;
}

std::vector<Case> Collection::select(const std::vector<std::string>& filters, Shard shard) const {
  for (const std::string& filter : filters) {
    if (std::ranges::none_of(cases, [&](const Case& test) { return matches(filter, test); })) {
      throw Error(fmt::format("nothing to test: no case matches '{}'", filter));
    }
  }
  std::vector<Case> chosen;
  std::size_t position = 0;
  for (const Case& test : cases) {
    const auto selects = [&](const std::string& filter) { return matches(filter, test); };
    if ((filters.empty() || std::ranges::any_of(filters, selects)) && shard.takes(position++))
      chosen.push_back(test);
  }
  return chosen;
}

std::vector<Path> Collection::unused_goldens() const {
  std::set<Path> folders;
  std::set<Path> suites;
  std::set<FileId> used;
  const auto use = [&](const Case& test) {
    for (const Path& file : {test.file_in(kGoldenFolder), test.input}) {
      if (const auto id = file_id(file)) used.insert(*id);
    }
  };
  for (const Case& test : cases) {
    folders.insert(test.suite.parent_path());
    suites.insert(folder_of(test.suite) / test.suite.filename());
    use(test);
  }

  std::vector<Path> unused;
  for (const Path& folder : folders) {
    if (!fs::is_directory(folder / kGoldenFolder)) continue;
    try {
      for (const Path& other : toml_files(folder / ".", false)) {
        if (suites.contains(folder_of(other) / other.filename()) || !looks_like_suite(other))
          continue;
        std::ranges::for_each(read_suite(other), use);
      }
    } catch (const Error&) {
      continue;  // a suite that was not asked for is broken, so what it uses cannot be told
    }
    for (const Input& golden : find_inputs({folder / kGoldenFolder}).files) {
      if (!golden.id || !used.contains(*golden.id)) unused.push_back(golden.path);
    }
  }
  return unused;
}

}  // namespace postfx
