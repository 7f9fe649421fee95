#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "image/picture.h"

namespace postfx::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

using Rgba = std::array<double, 4>;

/// On the scale where white is 1, whatever the depth.
Rgba pixel_at(const Image& image, int x, int y);
Image paint(const Description& description, const std::function<Rgba(int x, int y)>& colour);

/// Every sample random, within what the description allows.
Image noise(const Description& description, unsigned seed = 1);
/// Like a photograph, and unlike itself when turned or mirrored: gradients, edges, lights and
/// grain.
Image scene(const Description& description);

/// The largest difference of any sample, in levels of 255. Infinite if the sizes differ.
double largest_difference(const Image& a, const Image& b);

/// The message of the Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

Path source_dir();
Path program();
/// Public test files, which a clone may lack.
Path shared_data();

#define REQUIRE_SHARED_DATA() \
  if (!file_id(::postfx::test::shared_data())) GTEST_SKIP() << "../shared/data is absent"

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

/// A test that works in an empty folder of its own.
class InFolder : public ::testing::Test {
 public:
  InFolder();
  ~InFolder() override;
  InFolder(const InFolder&) = delete;
  InFolder& operator=(const InFolder&) = delete;

  /// Runs a bash script with pipefail, with postfx on the path and $DATA and $PYTHON set.
  static Finished shell(const std::string& script);
  /// Its output, after checking that it succeeded.
  static std::string succeed(const std::string& script);

  static void write(const Path& path, std::string_view text);
  static std::string read(const Path& path);
  /// In the format of the extension.
  static void save(const Path& path, Picture picture);
  static void save(const Path& path, Image image) { save(path, Picture(std::move(image))); }
  static Image load(const Path& path);
  /// Every file below the folder, hidden ones too, sorted.
  static std::vector<std::string> files_in(const Path& folder);

 private:
  Path previous_;
  Path root_;
};

}  // namespace postfx::test
