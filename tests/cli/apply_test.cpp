#include <nlohmann/json.hpp>

#include "base/text.h"
#include "support/support.h"

namespace postfx::test {
namespace {

class Apply : public InFolder {
 protected:
  Apply() {
    save("in/a.png", scene({.size = {40, 30}}));
    save("in/sub/b.JPG", scene({.size = {17, 33}}));
  }

  /// Checks that the command is refused with this message, and touches nothing.
  static void expect_refusal(const std::string& command, const std::string& message) {
    const std::vector<std::string> before = files_in(".");
    const std::string original = read("in/a.png");
    const Finished finished = shell(command);
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr(message));
    EXPECT_EQ(files_in("."), before) << command;
    EXPECT_TRUE(read("in/a.png") == original) << command;
  }
};

TEST_F(Apply, MirrorsATreeQuietly) {
  const Finished finished =
      shell("DISPLAY=localhost:10.0 postfx apply in -o out -p brightness:0.2");
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out + finished.err, "");
  EXPECT_THAT(files_in("out"), ElementsAre("a.png", "sub/b.JPG"));
  EXPECT_NEAR(pixel_at(load("out/a.png"), 1, 20)[0], pixel_at(load("in/a.png"), 1, 20)[0] + 0.2,
              0.002);
}

TEST_F(Apply, NamesOutputsByFormatAndPattern) {
  succeed(
      "postfx apply in -o one --format jpeg; postfx apply in/a.png -o two --name '{stem}_crt.pam'");
  EXPECT_THAT(files_in("one"), ElementsAre("a.jpg", "sub/b.jpg"));
  EXPECT_TRUE(read("two/a_crt.pam").starts_with("P7"));
}

TEST_F(Apply, OneBadFileGetsALineAndTheRestGoOn) {
  write("in/cut.png", read("in/a.png").substr(0, 200));
  write("in/fake.jpg", "text");
  write("in/notes.txt", "text");
  write("in/._a.png", "attributes");
  write("in/no-extension", read("in/a.png"));
  const Finished finished = shell("postfx apply in -o out -p blur");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("postfx: in/cut.png: the file is truncated\n"),
                                  HasSubstr("postfx: in/fake.jpg: it is not a picture"),
                                  HasSubstr("2 of 5 pictures failed; skipped 2 files")));
  EXPECT_THAT(files_in("out"), ElementsAre("a.png", "no-extension.png", "sub/b.JPG"));
  EXPECT_EQ(shell("postfx apply in/notes.txt in/a.png -o more").status, 1);
  EXPECT_EQ(shell("postfx apply in/absent.png -o x.png").status, 1);
}

TEST_F(Apply, NamesAreLiteralAndStayTextInJson) {
  const std::vector<std::string> names = {"-dash.png", "100%d{ext}.png", "[a,b]",
                                          "list",      "q\"uote?\n.png", "é.png"};
  for (const std::string& name : names) write("odd/" + name, read("in/a.png"));
  const std::string out = succeed("cd odd; LC_ALL=C; postfx apply -j1 --json -o ../out -- *");
  const std::vector<std::string_view> lines = split(trimmed(out), '\n');
  ASSERT_EQ(lines.size(), names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto line = nlohmann::json::parse(lines[i]);
    EXPECT_EQ(line["input"], names[i]);
    EXPECT_EQ(line["ok"], true);
    EXPECT_TRUE(line["error"].is_null());
    EXPECT_TRUE(file_id("odd/" + line["output"].get<std::string>()));
  }
}

TEST_F(Apply, NeverReplacesAnInputUnasked) {
  succeed("ln -s in link; mkdir soft hard; ln -s ../in/a.png soft/a.png; ln in/a.png hard/a.png");
  for (const char* command :
       {"in -o in", "in/a.png -o ./in/../in/a.png", "in -o link", "in -o soft", "in -o hard",
        "- -o in/a.png <in/a.png", "in/a.png -o new/../in/a.png"}) {
    const Finished finished =
        shell(std::string("cp in/a.png ../kept; postfx apply -p blur ") + command);
    EXPECT_NE(finished.status, 0) << command;
    EXPECT_THAT(finished.err, HasSubstr("--in-place")) << command;
    EXPECT_TRUE(read("in/a.png") == read("../kept")) << command;
  }
}

TEST_F(Apply, InPlaceTouchesEachFileOnce) {
  succeed("postfx apply in/a.png -o once.png -p brightness:0.1; ln -s a.png in/alias.png");
  succeed("postfx apply in in/a.png --in-place -p brightness:0.1");
  EXPECT_EQ(largest_difference(load("in/a.png"), load("once.png")), 0);
  EXPECT_TRUE(std::filesystem::is_symlink("in/alias.png"));
}

TEST_F(Apply, InPlaceStaysInsideTheFolder) {
  succeed("cp in/a.png outside.png; ln -s ../outside.png in/link.png");
  const std::string before = read("outside.png");
  EXPECT_THAT(shell("postfx apply in --in-place -p blur").err,
              HasSubstr("in/link.png: left alone"));
  EXPECT_TRUE(read("outside.png") == before);
}

TEST_F(Apply, ReportsNansAndShowsLightThatHasNoAlpha) {
  const Description light{{8, 8}, Depth::kFloat, false, true, {true, true}};
  save("light.exr", paint(light, [](int x, int y) {
         return Rgba{x + y == 0 ? NAN : 0.2140, 0, 0, 0};
       }));
  EXPECT_THAT(shell("postfx apply light.exr -o flat.ppm").err,
              HasSubstr("NaN or infinity in 1 pixel"));
  EXPECT_NEAR(pixel_at(load("flat.ppm"), 4, 4)[0], 0.5, 0.001);
}

TEST_F(Apply, DoesNotReadItsOwnOutputFolder) {
  succeed("postfx apply in -o in/out; postfx apply in -o in/out");
  EXPECT_THAT(files_in("in/out"), ElementsAre("a.png", "sub/b.JPG"));
}

TEST_F(Apply, RefusesBeforeWritingAnything) {
  save("in/a.jpg", scene({.size = {4, 4}}));
  write("bad.glsl", "/* postfx\n*/\nvec4 shade(vec4 c) { return oops; }");
  std::filesystem::create_directory("empty");
  expect_refusal("postfx apply in -o out --format png",
                 "in/a.jpg and in/a.png would both be written to out/a.png");
  expect_refusal("postfx apply in -o out -p bad.glsl", "bad.glsl:3: ");
  expect_refusal("postfx apply in -o out -p blom", "did you mean 'bloom'?");
  expect_refusal("postfx apply in -o out --format jpeg --depth 16", "cannot have a depth of 16");
  expect_refusal("postfx apply in/a.png -o x.pgn", "did you mean");
  expect_refusal("postfx apply in -o out.png", "several outputs");
  expect_refusal("postfx apply in -o out --name '../{stem}.png'", "inside the output folder");
  expect_refusal("postfx apply in -o out --device 99 -p blur", "no device 99");
  expect_refusal("postfx apply empty -o out", "nothing to do");
  expect_refusal("postfx apply in", "say where");
  expect_refusal("postfx aply in", "did you mean 'apply'?");
}

TEST_F(Apply, AWriteThatFailsLeavesTheOldFileWhole) {
  save("big.png", noise({.size = {200, 200}}));
  const std::string before = read("big.png");
  const Finished finished = shell("ulimit -f 20; postfx apply big.png --in-place --depth 8");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("cannot write big.png: File too large"));
  EXPECT_TRUE(read("big.png") == before);
  succeed("rm -r .postfx");
  EXPECT_THAT(files_in("."), ElementsAre("big.png", "in/a.png", "in/sub/b.JPG"));
}

TEST_F(Apply, BytesDoNotDependOnJobsOrOnTheOtherFiles) {
  for (int i = 0; i < 6; ++i)
    save("in/" + std::to_string(i) + ".png", scene({.size = {900 - 130 * i, 300 + 90 * i}}));
  succeed(
      "run() { postfx apply -p bloom -p cathode \"$@\"; }\n"
      "run in -o one -j1; run in -o many -j5; run in/3.png -o alone.png; diff -r one many; cmp "
      "one/3.png alone.png");
}

TEST_F(Apply, PngSuiteKeepsEverySampleThroughAPassThatChangesNothing) {
  REQUIRE_SHARED_DATA();
  succeed("mkdir suite; cp '" + (shared_data() / "pngsuite").string() + "'/*.png suite");
  succeed("postfx apply suite -o out -p brightness:0; postfx compare suite out");
  EXPECT_GT(files_in("out").size(), 150);
}

TEST_F(Apply, ListsShardsAndRehearsals) {
  write("list.txt", "\xEF\xBB\xBFin/a.png  \r\n\r\nin/sub/b.JPG\r\n");
  EXPECT_EQ(succeed("postfx apply --files-from list.txt -o out --dry-run"),
            "in/a.png -> out/a.png\nin/sub/b.JPG -> out/b.JPG\n");
  EXPECT_TRUE(files_in("out").empty());
  succeed(
      "printf 'in/a.png\\0in/sub/b.JPG\\0' | postfx apply --files-from - -0 -o out --shard 1/2");
  EXPECT_THAT(files_in("out"), ElementsAre("b.JPG"));
}

TEST_F(Apply, ConvertsDepthAndFlattensAlpha) {
  save("half.png", paint({.size = {8, 8}, .depth = Depth::kUint16, .alpha = true}, [](int, int) {
         return Rgba{0.5, 0, 0, 0.5};
       }));
  succeed(
      "postfx apply half.png -o light.exr; postfx apply light.exr -o back.png\n"
      "postfx apply half.png -o flat.ppm --depth 8 --background '#0000ff'");
  EXPECT_NEAR(pixel_at(load("light.exr"), 0, 0)[0], 0.2140 * 0.5, 0.0001);
  EXPECT_LT(largest_difference(load("back.png"), load("half.png")), 0.005);
  const Rgba flat = pixel_at(load("flat.ppm"), 0, 0);
  EXPECT_NEAR(flat[0], 0.25, 0.003);
  EXPECT_NEAR(flat[2], 0.5, 0.003);
}

TEST_F(Apply, StartsFromACanvasWhenGivenASize) {
  succeed("postfx apply --size 6x4 -p brightness:0.2 -o grey.png");
  EXPECT_EQ(largest_difference(load("grey.png"), paint({.size = {6, 4}},
                                                       [](int, int) {
                                                         return Rgba{0.2, 0.2, 0.2};
                                                       })),
            0);
  expect_refusal("postfx apply in --size 6x4 -o out", "use -p resize");
}

TEST_F(Apply, ShowsProgressOnATerminal) {
  EXPECT_THAT(succeed("script -qec 'postfx apply in -o out' /dev/null"),
              AllOf(HasSubstr("1/2"), HasSubstr("pictures/s"), HasSubstr(" left")));
}

}  // namespace
}  // namespace postfx::test
