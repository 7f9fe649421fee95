#include <postfx/gtest.h>

namespace {

/// Stands for a renderer: a white square on black.
postfx::Bitmap draw_square(std::size_t side) {
  std::vector<std::uint8_t> rgba(std::size_t{64} * 64 * 4);
  for (std::size_t i = 0; i < rgba.size(); ++i)
    rgba[i] = i % 4 == 3 || (i / 4 % 64 < side && i / 4 / 64 < side) ? 255 : 0;
  return {64, 64, rgba.data()};
}

TEST(Renderer, DrawsAGlowingSquare) {
  const postfx::Filter glow({"bloom:sigma=4", "vignette"});
  EXPECT_THAT(glow.run(draw_square(20)), postfx::MatchesGolden("golden/square.png"));
}

TEST(Renderer, ALargerSquareDiffersByItsRim) {
  const postfx::Difference difference = postfx::compare(draw_square(20), draw_square(21));
  EXPECT_FALSE(difference.passed);
  EXPECT_EQ(difference.differing_pixels, 41);
  EXPECT_TRUE(postfx::compare(draw_square(20), draw_square(21), {{"allow", "41"}}).passed);
}

TEST(Renderer, LightIsEncodedForAnEightBitFile) {
  const std::vector<float> light = {0.5F, 0.5F, 0.5F, 1};
  postfx::Filter({"exposure:-1"}).run({1, 1, light.data()}).save("quarter.webp");
  const postfx::Bitmap saved = postfx::Bitmap::load("quarter.webp");
  EXPECT_THAT(saved.rgba8(), ::testing::ElementsAre(137, 137, 137, 255));
  EXPECT_NEAR(saved.rgba_float()[0], 0.25, 0.001);
  EXPECT_THROW(postfx::Filter({"blur"}, {{"sise", "4x4"}}), std::runtime_error);
}

}  // namespace
