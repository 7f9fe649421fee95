#pragma once

#include <sys/types.h>

#include <compare>
#include <filesystem>
#include <limits>
#include <optional>
#include <set>
#include <string>

#include "base/buffer.h"

namespace postfx {

using Path = std::filesystem::path;

/// What two names of one file have in common, through any kind of link.
struct FileId {
  dev_t device = 0;
  ino_t inode = 0;

  auto operator<=>(const FileId&) const = default;
};

/// Nothing where the file does not exist.
std::optional<FileId> file_id(const Path& path);

/// The file's bytes, or its first `limit`. An error gives the cause alone; the caller names the
/// file.
Buffer read_file(const Path& path, std::size_t limit = std::numeric_limits<std::size_t>::max());

/// While one exists, it notes every file that its thread reads or tries to.
class ReadLog {
 public:
  ReadLog();
  ~ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;

  std::set<Path> paths;

 private:
  friend Buffer read_file(const Path& path, std::size_t limit);

  ReadLog* outer_;
};

/// A file that a person wrote, as `normalised_text` gives it. Errors name the file.
std::string read_text_file(const Path& path);

/// Returns false if the other end of a pipe has closed, and throws on any other failure.
bool write_all(int descriptor, Bytes bytes);

enum class Durability {
  kCached,
  kOnDisk,  ///< Survives a power cut. For replacing a file that cannot be made again.
};

/// Creates or replaces a file, and its folder, in one step: readers see the old bytes or all of
/// the new ones. A replaced file keeps its permissions, and a link its target. Devices and named
/// pipes are written directly.
void write_file(const Path& path, Bytes bytes, Durability durability = Durability::kCached);

/// The hidden folder in which a batch notes what it has done.
constexpr std::string_view kRecordFolder = ".postfx";

/// Whether this names a file that `write_file` is still writing, or was when it was killed.
bool is_unfinished_file(const Path& path);

}  // namespace postfx
