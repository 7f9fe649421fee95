#include "support/support.h"

namespace postfx::test {
namespace {

using Inspect = InFolder;

constexpr const char* kNoDriver = "export __EGL_VENDOR_LIBRARY_FILENAMES=$PWD/none.json\n";

TEST_F(Inspect, ListHelpAndPlanNeedNoContext) {
  EXPECT_THAT(
      succeed(std::string(kNoDriver) + "postfx list; postfx help bloom; postfx help apply\n"
                                       "postfx plan -p contrast -p vignette --glsl"),
      AllOf(HasSubstr("cathode"), HasSubstr("a number from 0 to 500; default 16"),
            HasSubstr("--in-place"), HasSubstr("contrast > vignette"), HasSubstr("void main()")));
}

TEST_F(Inspect, DoctorNamesTheRendererAndTheFormats) {
  EXPECT_THAT(succeed("postfx doctor"),
              AllOf(HasSubstr("OpenGL 4."), HasSubstr("pixels a side"), HasSubstr("OpenImageIO"),
                    Not(HasSubstr("unavailable"))));
}

TEST_F(Inspect, WithNoDriverItSaysWhatToInstall) {
  save("a.png", scene({.size = {4, 4}}));
  for (const char* command : {"postfx doctor", "postfx apply a.png -o b.png -p blur"}) {
    const Finished finished = shell(std::string(kNoDriver) + command);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out + finished.err, HasSubstr("libegl-mesa0"));
  }
  EXPECT_FALSE(file_id("b.png"));
}

TEST_F(Inspect, DeviceGpuDoesNotFallBack) {
  if (shell("postfx doctor").out.find("  GPU") != std::string::npos)
    GTEST_SKIP() << "there is a GPU";
  save("a.png", scene({.size = {4, 4}}));
  const Finished finished = shell("postfx apply a.png -o b.png -p blur --device gpu");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("no GPU"));
}

TEST_F(Inspect, LibrariesInTheCurrentFolderAreNotLoaded) {
  for (const char* name : {"libstdc++.so.6", "libEGL.so.1", "libtiff.so.6"}) write(name, "not one");
  succeed("postfx apply --size 4x4 -p solid -o out.tif");
  EXPECT_TRUE(read("out.tif").starts_with("II"));
}

TEST_F(Inspect, CommonFormatsLoadNoCodecModule) {
  save("a.png", scene({.size = {4, 4}}));
  const char* const loads = "LD_DEBUG=files postfx apply a.png -o $out 2>&1 | grep -c OpenImageIO";
  EXPECT_EQ(shell(std::string("out=b.jpg\n") + loads).out, "0\n");
  EXPECT_NE(shell(std::string("out=b.tga\n") + loads).out, "0\n");
}

}  // namespace
}  // namespace postfx::test
