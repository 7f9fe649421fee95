#include <sys/stat.h>

#include <atomic>
#include <latch>

#include "base/expression.h"
#include "base/text.h"
#include "base/threads.h"
#include "support/support.h"

namespace postfx::test {
namespace {

TEST(Text, NumbersAreWholeAndFinite) {
  EXPECT_EQ(parse_number(" +1.5e1 "), 15);
  EXPECT_EQ(parse_number("-.5"), -0.5);
  for (const char* wrong : {"", "1x", "1,5", "nan", "inf", "1e999"})
    EXPECT_FALSE(parse_number(wrong)) << wrong;
}

TEST(Text, SuggestsTheNearestNameOrListsAll) {
  EXPECT_EQ(suggestion("Blom", {"blur", "bloom"}), "; did you mean 'bloom'?");
  EXPECT_EQ(suggestion("sharpen", {"blur", "bloom"}), "; expected one of blur, bloom");
}

TEST(Text, EveryEditorsLineEndsReadAlike) {
  EXPECT_EQ(normalised_text("\xEF\xBB\xBFone\r\ntwo\rthree\n"), "one\ntwo\nthree\n");
  EXPECT_THAT(error_of([] { normalised_text({"\xFF\xFEo\0", 4}); }), HasSubstr("UTF-16"));
}

TEST(Expression, UsesVariablesAndRefusesWhatIsNotFinite) {
  EXPECT_EQ(evaluate("on ? ceil(r * 2) : 1", {{"on", 1}, {"r", 1.2}}), 3);
  EXPECT_THAT(error_of([] { evaluate("1 / 0", {}); }), HasSubstr("finite"));
  EXPECT_THAT(error_of([] { evaluate("radius + 1", {}); }), HasSubstr("radius"));
}

TEST(Geometry, DivisionRoundsTheSameWayBelowZero) {
  EXPECT_EQ(floor_div(-1, 4), -1);
  EXPECT_EQ(floor_div(-4, 4), -1);
  EXPECT_EQ(ceil_div(-1, 4), 0);
  EXPECT_EQ(ceil_div(5, 4), 2);
}

TEST(Geometry, ARegionOutsideClampsToTheEdgePixel) {
  EXPECT_EQ((Rect{-9, 12, -5, 20}.clamped({0, 0, 10, 10})), (Rect{0, 9, 1, 10}));
}

TEST(Threads, DoesEachPieceOnceAndPassesOnAFailure) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(1000, 4, [&](std::size_t index) { sum += index; });
  EXPECT_EQ(sum, 499500);
  const auto fail_once = [](std::size_t index) {
    if (index == 7) throw Error("seven");
  };
  EXPECT_EQ(error_of([&] { parallel_for(100, 4, fail_once); }), "seven");
}

TEST(Threads, OfSeveralFailuresTheLowestPiecesIsPassedOn) {
  std::latch started(4);
  const auto all_fail = [&](std::size_t index) {
    started.arrive_and_wait();
    throw Error(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { parallel_for(4, 4, all_fail); }), "0");
}

using Files = InFolder;

TEST_F(Files, ReplacingKeepsPermissionsAndLinks) {
  write("deep/er/file", "old");
  chmod("deep/er/file", 0640);
  std::filesystem::create_symlink("deep/er/file", "link");
  write("link", "new");
  EXPECT_TRUE(std::filesystem::is_symlink("link"));
  EXPECT_EQ(read("deep/er/file"), "new");
  EXPECT_EQ(std::filesystem::status("link").permissions(), std::filesystem::perms(0640));
  EXPECT_THAT(files_in("."), ElementsAre("deep/er/file", "link"));
}

TEST_F(Files, AFailureNamesTheFileAndTheCause) {
  write("file", "");
  EXPECT_EQ(error_of([] { write("file/below", ""); }), "cannot write file/below: Not a directory");
  EXPECT_EQ(error_of([] { read_text_file("absent"); }), "absent: No such file or directory");
}

}  // namespace
}  // namespace postfx::test
