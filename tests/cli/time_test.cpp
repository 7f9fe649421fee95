#include "image/io.h"
#include "support/support.h"

namespace postfx::test {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

class Time : public InFolder {
 protected:
  /// The red level of the first pixel in each frame of each file.
  static std::vector<double> levels_in(const Path& folder) {
    std::vector<double> levels;
    for (const std::string& name : files_in(folder)) {
      for (const Frame& frame : read_picture(folder / name).frames)
        levels.push_back(255 * pixel_at(frame.image, 0, 0)[0]);
    }
    return levels;
  }

  static auto are(const std::vector<double>& levels) { return Pointwise(DoubleNear(0.5), levels); }
};

TEST_F(Time, FramesAreNumberedFilesAnAnimationOrAStream) {
  succeed(
      "make() { postfx apply --size 8x8 -p 'solid:t*100/255' --time 1 --fps 10 --frames 3 \"$@\"; "
      "}\n"
      "make -o files; make -o one/a.webp; make -o - | postfx apply - -o piped/");
  EXPECT_THAT(files_in("files"),
              ElementsAre("canvas.0000.png", "canvas.0001.png", "canvas.0002.png"));
  for (const char* folder : {"files", "one", "piped"})
    EXPECT_THAT(levels_in(folder), are({100, 110, 120})) << folder;
  EXPECT_EQ(succeed("identify -format '%T ' one/a.webp"), "10 10 10 ");
  EXPECT_THAT(succeed("postfx apply --size 8x8 --frames 2 -o a.jpg --dry-run"),
              HasSubstr("a.0001.jpg"));
}

TEST_F(Time, AnAnimationRunsOnItsOwnTiming) {
  succeed(
      "convert -size 4x4 -delay 50 xc:red -delay 20 xc:blue xc:green a.gif; postfx apply a.gif -o "
      "out/ -p 'solid:t*100/255'");
  EXPECT_THAT(levels_in("out"), are({0, 50, 70}));
  EXPECT_EQ(succeed("identify -format '%T ' out/a.gif"), "50 20 20 ");
}

TEST_F(Time, FeedbackStaysWithinOneFileAndRunsThroughAStream) {
  succeed(
      "for n in 1 2 3 4; do postfx apply --size 300x200 -p solid:10/255 -o in/$n.ppm; done\n"
      "sum() { postfx apply -p blend:@previous:add \"$@\"; }\n"
      "sum in -o each --frames 2; sum in -o warm --warmup 3; cat in/* | sum - -o stream/ -j 4");
  EXPECT_THAT(levels_in("each"), are({20, 30, 20, 30, 20, 30, 20, 30}));
  EXPECT_THAT(levels_in("warm"), are({50, 50, 50, 50}));
  EXPECT_THAT(levels_in("stream"), are({20, 30, 40, 50}));
}

TEST_F(Time, AudioIsEachFramesRootMeanSquare) {
  succeed(
      "ffmpeg -v error -f lavfi -i 'aevalsrc=if(lt(t\\,0.5)\\,0.2\\,0.8)*sin(2000*PI*t):d=1' "
      "a.flac\n"
      "postfx apply --size 4x4 -p solid:audio --audio a.flac --fps 2 --frames 3 -o out");
  EXPECT_THAT(levels_in("out"), are({255 * 0.2 / M_SQRT2, 255 * 0.8 / M_SQRT2, 0}));
  write("b.wav", "no sound");
  EXPECT_THAT(shell("postfx apply --size 4x4 --audio b.wav -o a.png").err,
              HasSubstr("b.wav: Format not recognised"));
}

TEST_F(Time, AFrameThatFailsEndsTheFramesAndAClosedPipeDoesToo) {
  const Finished failed =
      shell("postfx apply --size 8x8 -p solid -p brightness:frame/2 --frames 9 -j 9 -o out");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("which comes to 1.5"));
  EXPECT_EQ(files_in("out").size(), 3);
  EXPECT_EQ(succeed("timeout 60 postfx apply --size 64x64 -p flow --frames 100000000 -o - | head "
                    "-c 4 | tail -c 3"),
            "PNG");
  EXPECT_THAT(shell("postfx apply --size 64x64 -p flow --frames 20000 -o a.gif").err,
              HasSubstr("--max-frames"));
}

TEST_F(Time, WatchingRendersAgainAndOutlivesAMistake) {
  write(
      "my.glsl",
      "/* postfx\n*/\n#include \"level.glsl\"\nvec4 shade(vec4 c) { return vec4(level / 255.0); }");
  succeed(
      "level() { echo \"const float level = $1;\" >level.glsl; }\n"
      "waited() { for _ in {1..600}; do (($(grep -c waiting log) >= $1)) && return; sleep 0.05; "
      "done; false; }\n"
      "level 10.0; touch log; postfx apply --size 2x2 -p my.glsl -o out/a.png --watch 2>log & trap "
      "'kill $!' EXIT\n"
      "waited 1; cp out/a.png out/0.png; level oops; waited 2; level 30.0; waited 3");
  EXPECT_THAT(levels_in("out"), are({10, 30}));
  EXPECT_THAT(read("log"), HasSubstr("level.glsl:1: "));
}

}  // namespace
}  // namespace postfx::test
