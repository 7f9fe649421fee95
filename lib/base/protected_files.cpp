#include "base/protected_files.h"

#include <fmt/format.h>

#include "base/error.h"

namespace postfx {

void ProtectedFiles::add(std::optional<FileId> id, const std::string& name) {
  if (id) names_.emplace(*id, name);
}

const std::string* ProtectedFiles::name_of(const Path& output) const {
  const std::optional<FileId> id = output.empty() ? std::nullopt : file_id(resolved(output));
  const auto found = id ? names_.find(*id) : names_.end();
  return found == names_.end() ? nullptr : &found->second;
}

void ProtectedFiles::refuse(const Path& output, std::string_view advice) const {
  if (const std::string* input = name_of(output)) {
    throw Error(
        fmt::format("the output {} would replace the input {}{}", output.string(), *input, advice));
  }
}

Path resolved(const Path& path) {
  namespace fs = std::filesystem;
  // Part by part, since ".." may follow a folder that is yet to be made.
  Path place = path.is_absolute() ? Path() : fs::current_path();
  for (const Path& part : path) {
    if (part == "." || part.empty()) continue;
    place = part == ".." ? place.parent_path() : place / part;
    std::error_code error;
    if (!fs::is_symlink(place, error)) continue;
    if (Path target = fs::canonical(place, error); !error) place = std::move(target);
  }
  return place;
}

}  // namespace postfx
