#include "support/support.h"

namespace postfx::test {
namespace {

class TestCommand : public InFolder {
 protected:
  TestCommand() {
    save("s/in.png", scene({.size = {40, 30}}));
    write("s/fx/tint.glsl",
          "/* postfx\n[params]\nred = { default = 0 }\n*/\nvec4 shade(vec4 c) { return c + "
          "vec4(red, 0, 0, 0); }");
    suite("0.1");
  }

  static void suite(const std::string& red, const std::string& more = "") {
    write("s/suite.toml",
          "[defaults]\ninput = 'in.png'\n[[case]]\nname = 'plain'\n"
          "[[case]]\nname = 'sub/tint'\npasses = ['fx/tint.glsl:" +
              red + "']\n" + more);
  }

  static std::string mistake(const std::string& text) {
    write("bad.toml", text);
    const Finished finished = shell("postfx test bad.toml");
    EXPECT_EQ(finished.status, 2) << text;
    return finished.err;
  }
};

TEST_F(TestCommand, AMissingGoldenFailsAndKeepsTheRender) {
  const Finished finished = shell("postfx test s");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("FAILED plain: there is no golden s/expected/plain.png"));
  EXPECT_TRUE(files_in("s/expected").empty());
  succeed(
      "postfx apply s/in.png -o tint.png -p s/fx/tint.glsl:0.1; postfx compare tint.png "
      "s/failed/sub/tint.png");
}

TEST_F(TestCommand, UpdateRewritesOnlyWhatFails) {
  succeed("postfx test s --update");
  const Finished quiet = shell("postfx test s");
  EXPECT_EQ(quiet.out + quiet.err, "");
  const auto plain = file_id("s/expected/plain.png");
  suite("0.11");
  EXPECT_EQ(shell("postfx test s").status, 1);
  EXPECT_THAT(succeed("postfx test s --update"),
              AllOf(HasSubstr("updated sub/tint: "), Not(HasSubstr("plain"))));
  EXPECT_EQ(file_id("s/expected/plain.png"), plain);
  EXPECT_TRUE(files_in("s/failed").empty());
  succeed("postfx test s");
}

TEST_F(TestCommand, TheDefaultBoundsLimitBothNumberAndSize) {
  succeed("postfx test s --update");
  const auto status_with = [](int pixels, int levels) {
    Image golden = load("s/in.png");
    for (int x = 0; x < pixels; ++x)
      golden.row(0)[4 * x] = static_cast<std::uint8_t>(golden.row(0)[4 * x] + levels);
    save("s/expected/plain.png", std::move(golden));
    return shell("postfx test s --filter plain").status;
  };
  EXPECT_EQ(status_with(1, 1), 0);
  EXPECT_EQ(status_with(1, 2), 1);
  EXPECT_EQ(status_with(40, 1), 1);
}

TEST_F(TestCommand, ACaseSetsItsOwnBounds) {
  succeed("postfx test s --update");
  for (const char* bounds : {"tolerance = 3", "allow = '100%'", "metric = 'psnr'\nthreshold = 40",
                             "ignore = [[0, 0, 40, 29], [1, 29, 39, 1]]\nallow = 1"}) {
    suite("0.11", bounds);
    succeed("postfx test s");
  }
  suite("0.11", "tolerance = 1");
  EXPECT_EQ(shell("postfx test s").status, 1);
}

TEST_F(TestCommand, WhatApplyCanDoIsACase) {
  suite("0",
        "[[case]]\nname = 'lossy'\nformat = 'jpeg'\nquality = 50\n"
        "[[case]]\nname = 'light'\nsize = '8x8'\ndepth = 'half'\npasses = ['brightness:0.3']\n"
        "[[case]]\nname = 'all'\ninput = 'tree'\nmix = 'encoded'\nno-fuse = true\npasses = "
        "['blur']\n");
  save("s/tree/x/y.ppm", scene({.size = {5, 5}}));
  succeed("postfx test s --update; postfx test s");
  EXPECT_THAT(files_in("s/expected"),
              ElementsAre("all/x/y.png", "light.exr", "lossy.jpg", "plain.png", "sub/tint.png"));
}

TEST_F(TestCommand, AFailureUnderAnotherRendererSaysSo) {
  succeed("postfx test s --update");
  suite("0.2");
  EXPECT_THAT(shell("postfx test s").out, Not(HasSubstr("another renderer")));
  succeed(
      "exiftool -q -overwrite_original -Comment='postfx rendered this on Other 9' "
      "s/expected/sub/tint.png");
  EXPECT_THAT(shell("postfx test s").out,
              HasSubstr("the golden is from another renderer, Other 9, and this is "));
}

TEST_F(TestCommand, ListsUnusedGoldensEvenUnderAFilter) {
  write("s/other.toml", "[[case]]\nname = 'other'\ninput = 'in.png'");
  succeed("postfx test s --update; cp s/in.png s/expected/old.png");
  EXPECT_EQ(shell("postfx test s/suite.toml --filter plain").err,
            "postfx: s/expected/old.png: no case uses this golden\n");
}

TEST_F(TestCommand, FiltersAndShardsSelectCases) {
  EXPECT_THAT(shell("postfx test s --filter 's*t'").out,
              AllOf(HasSubstr("sub/tint"), Not(HasSubstr("plain"))));
  EXPECT_EQ(shell("postfx test s --shard 0/2; postfx test s --shard 1/2").out,
            shell("postfx test s").out);
  EXPECT_EQ(shell("postfx test s --filter nothing").status, 2);
  EXPECT_EQ(shell("postfx test s/fx").status, 2);
}

TEST_F(TestCommand, ABrokenCaseFailsAloneAndIsNeverUpdated) {
  write("s/fx/tint.glsl",
        "/* postfx\n[params]\nred = { default = 0 }\n*/\nvec4 shade(vec4 c) { return oops; }");
  suite("0", "[[case]]\nname = 'lost'\ninput = 'absent.png'\n");
  const Finished finished = shell("postfx test s --update");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("s/fx/tint.glsl:5: "), HasSubstr("s/absent.png: No such file")));
  EXPECT_THAT(files_in("s/expected"), ElementsAre("plain.png"));
}

TEST_F(TestCommand, ACaseCannotBeItsOwnGolden) {
  succeed("postfx test s --update");
  suite("0.1", "input = 'expected/sub/tint.png'");
  const std::string before = read("s/expected/sub/tint.png");
  EXPECT_THAT(shell("postfx test s --update").out, HasSubstr("its input is its own golden"));
  EXPECT_TRUE(read("s/expected/sub/tint.png") == before);
}

TEST_F(TestCommand, AMistakeNamesFileLineAndKey) {
  const std::string start = "[[case]]\nname = 'a'\ninput = 's/in.png'\n";
  EXPECT_THAT(mistake(start + "tolerence = 1"),
              HasSubstr("bad.toml:4: unknown key 'tolerence'; did you mean 'tolerance'?"));
  EXPECT_THAT(mistake(start + "tolerance = -1"),
              HasSubstr("bad.toml:4: 'tolerance': must be a number"));
  EXPECT_THAT(mistake(start + "passes = 'blur'"),
              HasSubstr("bad.toml:4: 'passes' must be an array"));
  EXPECT_THAT(mistake(start + "passes = ['blom']"),
              HasSubstr("bad.toml:4: 'passes': unknown effect"));
  EXPECT_THAT(mistake(start + "threshold = 0.5"),
              HasSubstr("bad.toml:4: 'threshold': a threshold needs a metric"));
  EXPECT_THAT(mistake(start + start), HasSubstr("bad.toml:5: 'name': 'a' would share its golden"));
  EXPECT_THAT(mistake("[[case]]\nname = '../a'"),
              HasSubstr("bad.toml:2: 'name' must be a path inside"));
  EXPECT_THAT(mistake("[[case]]\nname = 'a'"), HasSubstr("bad.toml:1: 'input' is missing"));
  EXPECT_THAT(mistake("version = 2\n" + start), HasSubstr("bad.toml:1: 'version'"));
  EXPECT_THAT(mistake(""), HasSubstr("no [[case]]"));
  write("s/typo.toml", "[[cases]]\nname = 'a'");
  EXPECT_THAT(shell("postfx test s").err, HasSubstr("typo.toml:1: unknown key 'cases'"));
}

}  // namespace
}  // namespace postfx::test
