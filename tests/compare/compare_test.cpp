#include "compare/compare.h"

#include <cmath>

#include "support/support.h"

namespace postfx::test {
namespace {

using Settings = std::vector<std::pair<std::string, std::string>>;

Criteria criteria_of(const Settings& settings) {
  Criteria criteria;
  for (const auto& [key, text] : settings) criteria.set(key, text);
  return criteria;
}

std::string failure_of(const Image& expected, const Image& actual, const Settings& settings = {}) {
  return compare(Picture(expected.copy()), Picture(actual.copy()), criteria_of(settings)).failure;
}

/// Grey, but for `odd` in the 3x2 pixels from 5,7.
Image with_spot(Rgba odd, Depth depth = Depth::kUint8) {
  return paint({.size = {20, 20}, .depth = depth, .alpha = true}, [&](int x, int y) {
    return x >= 5 && x < 8 && y >= 7 && y < 9 ? odd : Rgba{0.4, 0.4, 0.4, 1};
  });
}

constexpr Rgba kGrey = {0.4, 0.4, 0.4, 1};
constexpr Rgba kThreeLevelsUp = {0.4, 0.4 + 3 / 255.0, 0.4, 1};

/// The loosest that each metric can be.
std::vector<Settings> loose_metrics() {
  return {{{"metric", "pixelmatch"}, {"threshold", "1"}},
          {{"metric", "flip"}, {"threshold", "1"}},
          {{"metric", "ssim"}, {"threshold", "0"}},
          {{"metric", "psnr"}, {"threshold", "0"}}};
}

TEST(Compare, AFailureSaysHowManyHowMuchAndWhere) {
  EXPECT_EQ(failure_of(with_spot(kGrey), with_spot(kGrey)), "");
  EXPECT_EQ(failure_of(with_spot(kGrey), with_spot(kThreeLevelsUp)),
            "6 pixels (1.5%) differ within 3x2 at 5,7; by up to 3 of 255, at 5,7");
}

TEST(Compare, BoundsHoldExactlyAtTheirEdges) {
  const auto passes = [](const Settings& settings) {
    return failure_of(with_spot(kGrey), with_spot(kThreeLevelsUp), settings).empty();
  };
  EXPECT_TRUE(passes({{"tolerance", "3"}}));
  EXPECT_FALSE(passes({{"tolerance", "2.9"}}));
  EXPECT_TRUE(passes({{"allow", "6"}}));
  EXPECT_FALSE(passes({{"allow", "5"}}));
  EXPECT_TRUE(passes({{"allow", "1.5%"}}));
  EXPECT_FALSE(passes({{"allow", "1.49%"}}));
  EXPECT_TRUE(passes({{"allow", "6"}, {"max-error", "3"}}));
  EXPECT_FALSE(passes({{"allow", "6"}, {"max-error", "2"}}));
  // 10 log10(255^2 / (6 * 9 / 1200)) is 61.6.
  EXPECT_TRUE(passes({{"metric", "psnr"}, {"threshold", "61.5"}}));
  EXPECT_FALSE(passes({{"metric", "psnr"}, {"threshold", "61.7"}}));
}

TEST(Compare, AnotherSizeAlwaysFails) {
  const auto black = [](Size size) {
    return paint({.size = size}, [](int, int) { return Rgba{}; });
  };
  for (Settings settings : loose_metrics()) {
    settings.insert(settings.end(), {{"tolerance", "255"}, {"allow", "100%"}});
    EXPECT_EQ(failure_of(black({4, 5}), black({4, 6}), settings),
              "the size is 4x6, and 4x5 was expected");
  }
}

TEST(Compare, ANanOrInfinityOnOneSideAlwaysFails) {
  const Image nan = with_spot({NAN, 0.4, 0.4, 1}, Depth::kFloat);
  const Image infinite = with_spot({INFINITY, 0.4, 0.4, 1}, Depth::kFloat);
  const Image plain = with_spot(kGrey, Depth::kFloat);
  for (Settings settings : loose_metrics()) {
    settings.insert(settings.end(), {{"tolerance", "1e30"}, {"allow", "100%"}});
    EXPECT_THAT(failure_of(plain, nan, settings),
                HasSubstr("NaN or infinity on one side in 6 pixels"));
    EXPECT_NE(failure_of(infinite, plain, settings), "");
    EXPECT_NE(failure_of(infinite, nan, settings), "");
  }
  EXPECT_EQ(failure_of(nan, with_spot({-NAN, 0.4, 0.4, 1}, Depth::kFloat)), "");
  EXPECT_EQ(failure_of(infinite, infinite), "");
}

TEST(Compare, AlphaAndTheColourUnderItCount) {
  for (const Settings& settings : loose_metrics()) {
    EXPECT_THAT(failure_of(with_spot(kGrey), with_spot({0.4, 0.4, 0.4, 0.99}), settings),
                HasSubstr("alpha differs in 6 pixels"));
  }
  EXPECT_NE(failure_of(with_spot({1, 0, 0, 0}), with_spot({0, 0, 0, 0})), "");
}

TEST(Compare, DepthsMeetOnOneScale) {
  EXPECT_EQ(failure_of(with_spot(kGrey), with_spot(kGrey, Depth::kUint16)), "");
  EXPECT_NE(
      failure_of(with_spot(kGrey), with_spot({0.4 + 1 / 65535.0, 0.4, 0.4, 1}, Depth::kUint16)),
      "");
  EXPECT_NE(failure_of(with_spot({4, 0, 0, 1}, Depth::kFloat),
                       with_spot({5, 0, 0, 1}, Depth::kFloat), {{"tolerance", "254"}}),
            "");
  const Image light = paint({{20, 20}, Depth::kFloat, true, false, {true, true}},
                            [](int, int) { return Rgba{0.132868}; });
  EXPECT_EQ(failure_of(with_spot(kGrey), light, {{"tolerance", "0.01"}}), "");
}

TEST(Compare, IgnoredPixelsCountUnderNoMetric) {
  const Image white = with_spot({1, 1, 1, 1});
  for (const Settings& strict : std::vector<Settings>{{},
                                                      {{"metric", "pixelmatch"}},
                                                      {{"metric", "flip"}, {"threshold", "0"}},
                                                      {{"metric", "ssim"}, {"threshold", "1"}},
                                                      {{"metric", "psnr"}}}) {
    Settings settings = strict;
    settings.emplace_back("ignore", "5,7,2,2");
    EXPECT_NE(failure_of(with_spot(kGrey), white, settings), "");
    settings.emplace_back("ignore", "7,0,99,99");
    EXPECT_EQ(failure_of(with_spot(kGrey), white, settings), "");
  }
  EXPECT_THAT(failure_of(white, white, {{"ignore", "0,0,20,20"}}),
              HasSubstr("nothing was compared"));
}

TEST(Compare, EveryFrameAndItsTimingCount) {
  const auto animation = [](Rgba second, double seconds) {
    Picture picture(with_spot(kGrey));
    picture.frames.push_back({with_spot(second), seconds});
    return picture;
  };
  EXPECT_EQ(compare(animation(kGrey, 0.1), animation(kGrey, 0.1), {}).failure, "");
  EXPECT_THAT(compare(animation(kGrey, 0.1), animation(kThreeLevelsUp, 0.1), {}).failure,
              HasSubstr("frame 1: 6 pixels"));
  EXPECT_THAT(compare(animation(kGrey, 0.1), animation(kGrey, 0.2), {}).failure,
              HasSubstr("lasts 0.2 s"));
  EXPECT_EQ(compare(animation(kGrey, 0.1), Picture(with_spot(kGrey)), {}).failure,
            "it has 1 frame, and 2 were expected");
}

TEST(Compare, ScoresDoNotDependOnTheThreads) {
  const Picture first(scene({.size = {300, 200}}));
  const Picture second(noise({.size = {300, 200}}));
  for (const Settings& settings : loose_metrics()) {
    EXPECT_EQ(compare(first, second, criteria_of(settings), 1).measures->score,
              compare(first, second, criteria_of(settings), 3).measures->score);
  }
}

}  // namespace
}  // namespace postfx::test
