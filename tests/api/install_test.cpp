#include <fmt/format.h>

#include "support/support.h"

namespace postfx::test {
namespace {

using Installed = InFolder;

TEST_F(Installed, TheTreeWorksWhereverItIsMoved) {
  succeed(fmt::format("cmake --install '{}' --prefix first; mv first moved",
                      program().parent_path().string()));
  succeed("moved/bin/postfx apply --size 8x8 -p testcard -o a.exr");
  EXPECT_THAT(files_in("moved/include"), ElementsAre("postfx/gtest.h", "postfx/postfx.h"));
  EXPECT_THAT(read("moved/share/man/man1/postfx.1"),
              AllOf(HasSubstr("\\-\\-in\\-place"), HasSubstr("cathode")));

  succeed(fmt::format(
      "cmake -S '{}' -B example -DCMAKE_PREFIX_PATH=\"$PWD/moved\"; cmake --build example",
      (source_dir() / "tests/api/example").string()));
  const Finished missing = shell("example/renderer_tests");
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.out, AllOf(HasSubstr("there is no golden"), HasSubstr("1 FAILED TEST")));
  succeed(
      "POSTFX_UPDATE=1 example/renderer_tests; example/renderer_tests; cmp golden/square.png "
      "golden/failed/square.png");
  EXPECT_THAT(
      shell("postfx apply golden/square.png --in-place -p flip; example/renderer_tests").out,
      HasSubstr("differ"));
}

TEST_F(Installed, CompletionsKnowEffectsParametersAndChoices) {
  const auto offered = [](const std::string& line) {
    return succeed(fmt::format(
        "compopt() {{ :; }}; source '{}'; COMP_LINE='{}'; COMP_POINT=${{#COMP_LINE}}; _postfx; "
        "echo -n \"${{COMPREPLY[@]}}\"",
        (source_dir() / "cli/completions/postfx.bash").string(), line));
  };
  EXPECT_EQ(offered("postfx ap"), "apply ");
  EXPECT_EQ(offered("postfx apply --in"), "--in-place ");
  EXPECT_EQ(offered("postfx apply a.png -p cath"), "cathode");
  EXPECT_EQ(offered("postfx apply a.png -p bloom:2:si"), "sigma=");
  EXPECT_EQ(offered("postfx apply a.png -p resize:fit=c"), "cover");
}

}  // namespace
}  // namespace postfx::test
