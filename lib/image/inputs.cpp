#include "image/inputs.h"

#include <algorithm>

#include "base/error.h"
#include "base/protected_files.h"
#include "base/text.h"

namespace postfx {
namespace {

namespace fs = std::filesystem;

Input examine(const Path& path, const Path& relative) {
  Input input{path, relative, nullptr, file_id(path), ""};
  std::error_code ignored;
  if (input.id && !fs::is_regular_file(path, ignored)) return input;
  try {
    input.format = recognise_format(read_file(path, kSignatureBytes).bytes(), path);
  } catch (const Error& error) {
    input.problem = error.what();
  }
  return input;
}

class Finder {
 public:
  explicit Finder(const std::vector<Path>& excluded) {
    for (const Path& folder : excluded) excluded_.add(folder);
  }

  void walk(const Path& folder, const Path& relative) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (error) found.files.push_back({folder, relative, nullptr, std::nullopt, error.message()});
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries)
      visit(entry, relative / entry.path().filename());
  }

  Inputs found;

 private:
  void visit(const fs::directory_entry& entry, const Path& relative) {
    std::error_code ignored;
    const Path& path = entry.path();
    if (is_unfinished_file(path) || path.filename() == kRecordFolder) return;
    if (entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
      if (!excluded_.holds(path)) walk(path, relative);
      return;
    }
    // macOS leaves a "._name.jpg" of attributes beside each picture on foreign disks.
    const bool looks_like_picture =
        format_of_extension(path) != nullptr && !path.filename().string().starts_with("._");
    const bool special = entry.exists(ignored) && !entry.is_regular_file(ignored);
    Input input = special ? Input{} : examine(path, relative);
    if (!special && (input.format != nullptr || looks_like_picture)) {
      found.files.push_back(std::move(input));
    } else {
      ++found.skipped;
    }
  }

  ProtectedFiles excluded_;
};

}  // namespace

Inputs canvas_input() { return {{{"canvas", "canvas", find_format("png"), std::nullopt, ""}}}; }

Inputs find_inputs(const std::vector<Path>& named, const std::vector<Path>& excluded) {
  Finder finder(excluded);
  for (const Path& path : named) {
    if (path.empty()) throw Error("an input's name is empty");
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      finder.found.from_folder = true;
      finder.walk(path, {});
    } else {
      finder.found.files.push_back(examine(path, path.filename()));
    }
  }
  return std::move(finder.found);
}

std::vector<Path> read_path_list(const Path& list, bool nul_separated) {
  std::string text;
  try {
    text = text_of(read_file(list).bytes());
    if (!nul_separated && text.find('\0') != std::string::npos) {
      throw Error("it holds NUL bytes; add -0 if they separate the names, or save it as UTF-8");
    }
    if (!nul_separated) text = normalised_text(text);
  } catch (const Error& error) {
    throw Error(Location{list.string()}, error.what());
  }
  std::vector<Path> paths;
  for (const std::string_view name : split(text, nul_separated ? '\0' : '\n')) {
    // Blanks around a name belong to it only if there is such a file.
    const std::string_view meant = nul_separated || file_id(name) ? name : trimmed(name);
    if (!meant.empty()) paths.emplace_back(meant);
  }
  return paths;
}

}  // namespace postfx
