#include "watch.h"

#include <map>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "console.h"

namespace postfx::cli {
namespace {

using Time = std::filesystem::file_time_type;

/// Editors save by writing or by renaming, and may remove the file in between.
std::map<Path, std::pair<Time, std::optional<FileId>>> states_of(const std::set<Path>& files) {
  std::map<Path, std::pair<Time, std::optional<FileId>>> states;
  std::error_code absent;
  for (const Path& file : files)
    states[file] = {std::filesystem::last_write_time(file, absent), file_id(file)};
  return states;
}

}  // namespace

void watch(const std::function<bool()>& run) {
  constexpr std::chrono::milliseconds kPause{50};
  std::set<Path> files;
  while (true) {
    const auto before = states_of(files);
    const Time start = Time::clock::now();
    const ReadLog log;
    try {
      if (!run()) return;
    } catch (const Error& error) {
      complain(error.what());
    }
    complain("waiting for a change; Ctrl-C ends");
    files.insert(log.paths.begin(), log.paths.end());
    // A file that was saved during the run has changed since the run read it.
    auto seen = states_of(files);
    for (auto& [file, state] : seen) {
      if (before.contains(file)) state = before.at(file);
      if (!before.contains(file) && state.first > start) state = {};
    }
    while (states_of(files) == seen) std::this_thread::sleep_for(kPause);
    std::this_thread::sleep_for(kPause);  // for the rest of the save
  }
}

}  // namespace postfx::cli
