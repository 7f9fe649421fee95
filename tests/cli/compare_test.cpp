#include <nlohmann/json.hpp>

#include "support/support.h"

namespace postfx::test {
namespace {

class CompareCommand : public InFolder {
 protected:
  CompareCommand() {
    save("expected/a.png", scene({.size = {40, 30}}));
    save("expected/deep/er/b.png", scene({.size = {9, 9}}));
    succeed("cp -r expected actual");
  }

  /// Adds `levels` to the red of one pixel.
  static void nudge(const Path& path, int x, int y, int levels) {
    Image image = load(path);
    std::uint8_t& red = image.row(y)[4 * x];
    red = static_cast<std::uint8_t>(red + levels);
    save(path, std::move(image));
  }
};

TEST_F(CompareCommand, EqualTreesPassQuietlyWithNoContext) {
  const Finished finished =
      shell("__EGL_VENDOR_LIBRARY_FILENAMES=none postfx compare expected actual");
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out + finished.err, "");
}

TEST_F(CompareCommand, MissingExtraAndUnreadableFilesFailWhateverTheBounds) {
  succeed(
      "mv actual/deep/er/b.png actual/c.png; head -c 99 expected/a.png | tee actual/cut.png "
      ">expected/cut.png");
  const Finished finished = shell("postfx compare expected actual --tolerance 255 --allow 100%");
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.out,
            "FAILED c.png: extra: there is no expected/c.png\n"
            "FAILED cut.png: expected/cut.png: the file is truncated\n"
            "FAILED deep/er/b.png: missing: there is no actual/deep/er/b.png\n");
  EXPECT_EQ(finished.err, "postfx: 3 of 4 pairs failed\n");
  EXPECT_EQ(shell("postfx compare absent.png absent.png").status, 1);
}

TEST_F(CompareCommand, JsonAndTheDifferenceShowThePixels) {
  nudge("actual/a.png", 3, 20, 9);
  nudge("actual/a.png", 5, 20, 1);
  const auto line = nlohmann::json::parse(shell("postfx compare expected/a.png actual/a.png --json "
                                                "--tolerance 1 --ignore 0,0,2,2 --diff diff.png")
                                              .out);
  EXPECT_EQ(line["pass"], false);
  EXPECT_EQ(line["differing_pixels"], 1);
  EXPECT_EQ(line["max_error"], 9);
  EXPECT_NEAR(line["psnr"].get<double>(), 10 * std::log10(255.0 * 255 * 3 * 1196 / 82), 1e-9);
  const Image diff = load("diff.png");
  EXPECT_EQ(pixel_at(diff, 3, 20), (Rgba{1, 0, 0, 1}));
  EXPECT_EQ(pixel_at(diff, 5, 20), (Rgba{1, 190 / 255.0, 0, 1}));
  EXPECT_GT(pixel_at(diff, 4, 20)[2], 0.79);
  shell("postfx compare expected actual --diff diffs");
  EXPECT_THAT(files_in("diffs"), ElementsAre("a.png"));
}

TEST_F(CompareCommand, AMaskIgnoresWhereItIsPainted) {
  nudge("actual/a.png", 3, 20, 9);
  const auto status_with_mask_at = [](int column, Size size) {
    save("mask.png", paint({.size = size, .alpha = true}, [&](int x, int) {
           return Rgba{1, 0, 0, x == column ? 1.0 : 0.0};
         }));
    return shell("postfx compare expected/a.png actual/a.png --ignore-mask mask.png").status;
  };
  EXPECT_EQ(status_with_mask_at(3, {40, 30}), 0);
  EXPECT_EQ(status_with_mask_at(4, {40, 30}), 1);
  EXPECT_EQ(status_with_mask_at(3, {40, 31}), 1);
}

TEST_F(CompareCommand, WhatCannotRunIsStatusTwo) {
  succeed("mkdir none nothing");
  for (const char* arguments :
       {"none nothing", "expected absent", "expected actual/a.png",
        "expected actual --threshold 0.1", "expected actual --metric flp",
        "expected actual --allow 0.5", "expected actual --tolerance nan",
        "expected actual --metric ssim --threshold 99",
        "expected/a.png actual/a.png --diff actual/a.png", "expected actual --diff expected",
        "expected actual --report actual/a.png"}) {
    EXPECT_EQ(shell(std::string("postfx compare ") + arguments).status, 2) << arguments;
  }
  succeed("diff -r expected actual");
}

TEST_F(CompareCommand, NamesStayTextInJunit) {
  const std::string name = "]]><a b='c'>&amp;\"é";
  save("actual/" + name + "\x01\xFF.png", scene({.size = {2, 2}}));
  EXPECT_EQ(shell("postfx compare expected actual --junit results.xml").status, 1);
  EXPECT_EQ(succeed("xmllint --xpath 'concat(/*/@tests, /*/@failures, //testcase[failure]/@name)' "
                    "results.xml"),
            "31" + name + "\uFFFD\uFFFD.png\n");
}

}  // namespace
}  // namespace postfx::test
