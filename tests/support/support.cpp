#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.h"
#include "image/io.h"

namespace postfx::test {

namespace fs = std::filesystem;

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Path source_dir() { return POSTFX_SOURCE_DIR; }
Path program() { return Path(POSTFX_BINARY_DIR) / "postfx"; }
Path shared_data() { return source_dir().parent_path() / "shared/data"; }

InFolder::InFolder() : previous_(fs::current_path()) {
  std::string pattern = fs::temp_directory_path() / "postfx-test-XXXXXX";
  root_ = mkdtemp(pattern.data());
  fs::create_directory(root_ / "work");
  fs::current_path(root_ / "work");
}

InFolder::~InFolder() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(root_, ignored);
}

Finished InFolder::shell(const std::string& script) {
  write("../script", "PATH=\"" + program().parent_path().string() + ":$PATH\" DATA=\"" +
                         shared_data().string() + "\" PYTHON='" POSTFX_PYTHON "'\n" + script);
  const int status = std::system("bash -o pipefail ../script </dev/null >../out 2>../err");
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string InFolder::succeed(const std::string& script) {
  const Finished finished = shell("set -e\n" + script);
  EXPECT_EQ(finished.status, 0) << script << "\n" << finished.out.substr(0, 2000) << finished.err;
  return finished.out;
}

void InFolder::write(const Path& path, std::string_view text) { write_file(path, bytes_of(text)); }

std::string InFolder::read(const Path& path) {
  return std::string(text_of(read_file(path).bytes()));
}

void InFolder::save(const Path& path, Picture picture) {
  const EncodeOptions options{std::nullopt, lowercase(path.extension().string().substr(1))};
  write_file(
      path,
      encode_picture(std::move(picture), writable_format(options.extension), options).bytes());
}

Image InFolder::load(const Path& path) {
  return std::move(read_picture(path).frames.front().image);
}

std::vector<std::string> InFolder::files_in(const Path& folder) {
  std::vector<std::string> names;
  if (!fs::exists(folder)) return names;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace postfx::test
