#pragma once

#include <map>
#include <string>

#include "base/files.h"

namespace postfx {

/// The files that a command reads, which none of its outputs may replace under any name.
class ProtectedFiles {
 public:
  /// A file that does not exist needs no protection.
  void add(const Path& file) { add(file_id(file), file.string()); }
  void add(std::optional<FileId> id, const std::string& name);

  [[nodiscard]] bool holds(const Path& output) const { return name_of(output) != nullptr; }
  /// Throws if writing there would replace one. `advice` ends the message.
  void refuse(const Path& output, std::string_view advice = "") const;

 private:
  [[nodiscard]] const std::string* name_of(const Path& output) const;

  std::map<FileId, std::string> names_;
};

/// The same for every way of writing one place, whether or not its folders exist yet.
Path resolved(const Path& path);

}  // namespace postfx
