// Batches that are stopped, and run again.

#include <fmt/format.h>

#include <random>

#include "support/support.h"

namespace postfx::test {
namespace {

class Recovery : public InFolder {
 protected:
  static constexpr int kFiles = 24;

  Recovery() {
    for (unsigned i = 0; i < kFiles; ++i)
      save(fmt::format("in/{}.png", i), noise({.size = {400, 300}}, i));
  }

  static std::string redone(const std::string& more) {
    return succeed("postfx apply in -o out --resume --json " + more +
                   " | { grep -vc skipped || true; }");
  }
};

TEST_F(Recovery, ResumeRedoesOnlyWhatIsMissingOrChanged) {
  write("my.glsl",
        "/* postfx\n*/\n#include \"gain.glsl\"\nvec4 shade(vec4 c) { return c * gain; }");
  write("gain.glsl", "const float gain = 0.5;");
  EXPECT_EQ(redone("-p my.glsl"), "24\n");
  EXPECT_EQ(redone("-p my.glsl -j 1"), "0\n");
  succeed("rm out/1.png; echo >>out/2.png; cp in/0.png in/3.png; touch in/4.png");
  EXPECT_EQ(redone("-p my.glsl"), "3\n");
  EXPECT_EQ(redone("-p my.glsl --depth 16"), "24\n");
  write("gain.glsl", "const float gain = 0.6;");
  EXPECT_EQ(redone("-p my.glsl --depth 16"), "24\n");
  succeed("postfx apply in -o plain; test ! -e plain/.postfx");
}

TEST_F(Recovery, KillsAtRandomMomentsLoseNothingAndNeverApplyThePassesTwice) {
  succeed("cp -r in before; postfx apply in -o after -p brightness:0.1; chmod 640 in/0.png");
  std::mt19937 random(1);
  int midway = 0;
  for (int round = 0; round < 8; ++round) {
    // The signal comes a moment after the batch has reported so many files.
    shell(
        fmt::format("postfx apply in --in-place -p brightness:0.1 --json -j 2 > >(head -{} "
                    ">/dev/null; sleep 0.00{}; kill -{} $(cat pid)) & echo $! >pid; wait",
                    1 + 2 * round, random() % 5, round % 2 == 0 ? "KILL" : "TERM"));
    int done = 0;
    for (int i = 0; i < kFiles; ++i) {
      const std::string now = read(fmt::format("in/{}.png", i));
      done += now == read(fmt::format("after/{}.png", i)) ? 1 : 0;
      ASSERT_TRUE(now == read(fmt::format("after/{}.png", i)) ||
                  now == read(fmt::format("before/{}.png", i)))
          << i;
    }
    midway += done > 0 && done < kFiles ? 1 : 0;
  }
  EXPECT_GT(midway, 0);
  EXPECT_THAT(shell("postfx apply in --in-place -p brightness:0.1").err,
              HasSubstr("that these passes made"));
  EXPECT_EQ(succeed("postfx compare after in; stat -c %a in/0.png"), "640\n");
}

TEST_F(Recovery, AShaderThatRunsTooLongIsStoppedWithFinishedFilesIntact) {
  save("in/z.png", scene({.size = {3000, 2000}}));
  write("slow.glsl",
        "/* postfx\nreach = 'all'\n*/\nvec4 shade() { vec4 c = tap(0, 0);\n"
        "for (int i = 0; i < (size.x > 1000.0 ? 2000000000 : 1); ++i) c = fract(c * 1.1 + "
        "uv.x);\nreturn c; }");
  const Finished finished =
      shell("timeout 60 postfx apply in -o out -p slow.glsl --timeout 3 -j 1");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("z.png: a shader was stopped after 3 seconds"));
  EXPECT_EQ(files_in("out").size(), kFiles);
}

TEST_F(Recovery, APictureThatAPassReadsIsNeverReplaced) {
  const std::string mark = read("in/0.png");
  EXPECT_EQ(shell("postfx apply in/1.png -o in/0.png -p over:in/0.png").status, 2);
  EXPECT_THAT(shell("postfx apply in --in-place -p over:in/0.png").err,
              HasSubstr("0.png: left alone"));
  EXPECT_TRUE(read("in/0.png") == mark);
}

TEST_F(Recovery, ShardsUnderGnuParallelMakeTheWholeBatch) {
  EXPECT_EQ(succeed("seq 0 2 | parallel --will-cite postfx apply in -o out -p invert --resume "
                    "--json --shard {}/3 | sort -u | wc -l"),
            "24\n");
  succeed("postfx apply in -o whole -p invert; postfx compare whole out");
}

}  // namespace
}  // namespace postfx::test
