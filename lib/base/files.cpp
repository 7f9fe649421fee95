#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"

namespace postfx {
namespace {

constexpr std::string_view kUnfinishedPrefix = ".postfx-unfinished-";

[[noreturn]] void throw_errno() { throw Error(std::generic_category().message(errno)); }

thread_local ReadLog* innermost_log = nullptr;

class File {
 public:
  File(const Path& path, int flags) : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) throw_errno();
  }
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Network file systems report a full disk only here.
  void close_checked() {
    if (close(std::exchange(descriptor_, -1)) != 0) throw_errno();
  }

 private:
  int descriptor_;
};

void replace_file(const Path& path, Bytes bytes, const struct stat* old, Durability durability) {
  std::random_device random;
  const Path unfinished =
      path.parent_path() / fmt::format("{}{:08x}{:08x}", kUnfinishedPrefix, random(), random());
  const Uninterrupted uninterrupted;
  File file(unfinished, O_WRONLY | O_CREAT | O_EXCL);
  try {
    if (old != nullptr) {
      // Only root may give a file away, and some file systems have no modes; neither is a failure.
      std::ignore = fchown(file.descriptor(), old->st_uid, old->st_gid);
      fchmod(file.descriptor(), old->st_mode & ACCESSPERMS);
    }
    write_all(file.descriptor(), bytes);
    if (durability == Durability::kOnDisk && fsync(file.descriptor()) != 0) throw_errno();
    file.close_checked();
    if (rename(unfinished.c_str(), path.c_str()) != 0) throw_errno();
  } catch (...) {
    unlink(unfinished.c_str());
    throw;
  }
}

}  // namespace

std::optional<FileId> file_id(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

ReadLog::ReadLog() : outer_(std::exchange(innermost_log, this)) {}

ReadLog::~ReadLog() { innermost_log = outer_; }

Buffer read_file(const Path& path, std::size_t limit) {
  for (ReadLog* log = innermost_log; log != nullptr; log = log->outer_) log->paths.insert(path);
  constexpr std::size_t kPipeStep = std::size_t{1} << 16;
  const File file(path, O_RDONLY);
  struct stat status {};
  if (fstat(file.descriptor(), &status) != 0) throw_errno();
  // One byte more than the size, so that meeting the end does not grow the buffer.
  Buffer buffer(std::min(limit, static_cast<std::size_t>(status.st_size) + 1));
  std::size_t filled = 0;
  while (filled < limit) {
    if (filled == buffer.size()) buffer.extend(std::min(kPipeStep, limit - filled));
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(file.descriptor(), buffer.data() + filled, buffer.size() - filled));
    if (count < 0) throw_errno();
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
  }
  buffer.resize(filled);
  return buffer;
}

std::string read_text_file(const Path& path) {
  try {
    const std::string text = normalised_text(text_of(read_file(path).bytes()));
    // Code pasted from a web page has no-break spaces. In TOML they may be part of a string.
    return path.extension() == ".toml" ? text : replaced(text, "\xC2\xA0", " ");
  } catch (const Error& error) {
    throw Error(Location{path.string()}, error.what());
  }
}

bool write_all(int descriptor, Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (count < 0 && errno == EPIPE) return false;
    if (count < 0) throw_errno();
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return true;
}

void write_file(const Path& path, Bytes bytes, Durability durability) {
  const auto failure = [&](const std::string& cause) {
    return Error(fmt::format("cannot write {}: {}", path.string(), cause));
  };
  try {
    struct stat old {};
    if (stat(path.c_str(), &old) != 0) {
      if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
      replace_file(path, bytes, nullptr, durability);
    } else if (S_ISREG(old.st_mode)) {
      replace_file(std::filesystem::canonical(path), bytes, &old, durability);
    } else {
      write_all(File(path, O_WRONLY).descriptor(), bytes);
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw failure(error.code().message());
  } catch (const Error& error) {
    throw failure(error.what());
  }
}

bool is_unfinished_file(const Path& path) {
  return path.filename().string().starts_with(kUnfinishedPrefix);
}

}  // namespace postfx
