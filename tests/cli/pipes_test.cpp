#include "support/support.h"

namespace postfx::test {
namespace {

class Pipes : public InFolder {
 protected:
  Pipes() {
    // Large pictures before small ones, so that later ones finish first.
    for (int i = 0; i < 6; ++i) {
      const int side = i % 2 == 0 ? 500 : 5;
      save("in/" + std::to_string(i) + (i < 3 ? ".ppm" : ".png"),
           noise({.size = {side, side + i}}));
    }
  }
};

TEST_F(Pipes, AStreamKeepsItsOrderAndFormats) {
  succeed(
      "postfx apply in -o out -p blur:1\n"
      "cat in/* | postfx apply - -o - -p blur:1 -j4 | cmp - <(cat out/*)\n"
      "postfx apply in -o - -p blur:1 -j4 | cmp - <(cat out/*)");
}

TEST_F(Pipes, EachPictureIsPassedOnBeforeTheNextArrives) {
  succeed(R"sh(mkfifo to from
postfx apply - -o - -p contrast:1 <to >from &
exec 3>to 4<from
for round in 1 2 3; do
  cat in/1.ppm >&3
  timeout 60 head -c "$(stat -c %s in/1.ppm)" <&4 | cmp - in/1.ppm
done
exec 3>&-
wait $!)sh");
}

TEST_F(Pipes, AClosedPipeEndsItQuietlyEvenWhileInputIsOpen) {
  const Finished finished = shell(R"(mkfifo to
(cat in/0.ppm; exec sleep 100) >to 2>/dev/null &
timeout 60 postfx apply - -o - <to | head -c 2
status=$?; kill $!; exit $status)");
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out + finished.err, "P6");
}

TEST_F(Pipes, AStreamIntoAFolderIsNumbered) {
  succeed("cat in/0.ppm in/3.png | postfx apply - -o out/");
  EXPECT_THAT(files_in("out"), ElementsAre("stdin.0000.pnm", "stdin.0001.png"));
  const Finished one_file = shell("cat in/1.ppm in/3.png | postfx apply - -o one.png");
  EXPECT_EQ(one_file.status, 2);
  EXPECT_FALSE(file_id("one.png"));
}

TEST_F(Pipes, ACutStreamFailsAfterItsWholePictures) {
  const Finished finished =
      shell("(cat in/1.ppm; head -c 999 in/0.ppm) | postfx apply - -o - --json");
  EXPECT_EQ(finished.status, 1);
  EXPECT_TRUE(finished.out == read("in/1.ppm"));
  EXPECT_EQ(finished.err,
            R"({"input":"-","output":"-","ok":true,"error":null})"
            "\n"
            R"({"input":"-","output":null,"ok":false,"error":"picture 1: the file is truncated"})"
            "\n");
}

TEST_F(Pipes, AnyFormatComesInByItsBytes) {
  save("a.tif", noise({.size = {9, 9}}));
  succeed(
      "cat a.tif | postfx apply - -o - --format png >a.png; postfx apply <(cat a.tif) -o b.png");
  EXPECT_EQ(largest_difference(load("a.png"), load("a.tif")), 0);
  EXPECT_EQ(read("a.png"), read("b.png"));
  EXPECT_EQ(shell("postfx apply - -o -").status, 2);
}

TEST_F(Pipes, NoBinaryReachesATerminal) {
  const Finished finished = shell("script -qec 'postfx apply in/3.png -o -' /dev/null");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("terminal"), Not(HasSubstr("PNG"))));
}

}  // namespace
}  // namespace postfx::test
