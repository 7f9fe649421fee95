#include "plan/plan.h"

#include "pipeline/pipeline.h"
#include "plan/regions.h"
#include "support/support.h"

namespace postfx::test {
namespace {

using Labels = std::vector<std::string>;

constexpr Description kPhoto{.size = {640, 480}};
constexpr Description kCutOut{.size = {640, 480}, .alpha = true};

Plan plan_of(const Labels& passes, const Description& source = kPhoto,
             const PlanOptions& options = {}) {
  return make_plan(Pipeline(passes).graph({source}), kCutOut, options);
}

Labels labels_of(const Plan& plan, std::size_t kernel) {
  Labels labels;
  for (const PassId step : plan.kernels.at(kernel).steps) labels.push_back(plan.steps[step].label);
  return labels;
}

std::ptrdiff_t count_of(const Plan& plan, const std::string& label) {
  return std::ranges::count(plan.steps, label, &Step::label);
}

TEST(Plan, NoPassesNeedNoKernel) {
  EXPECT_TRUE(plan_of({}).kernels.empty());
  EXPECT_TRUE(plan_of({}, kCutOut).kernels.empty());
}

TEST(Plan, PointPassesBecomeOneKernel) {
  const Plan plan = plan_of({"brightness", "contrast", "vignette"});
  ASSERT_EQ(plan.kernels.size(), 1);
  EXPECT_THAT(labels_of(plan, 0), ElementsAre("brightness", "contrast", "vignette"));
  EXPECT_EQ(plan_of({"brightness", "contrast", "vignette"}, kPhoto, {.fuse = false}).kernels.size(),
            3);
}

TEST(Plan, PointPassesJoinBothEndsOfABlur) {
  const Plan plan = plan_of({"contrast", "blur:2", "saturation"}, kCutOut);
  ASSERT_EQ(plan.kernels.size(), 2);
  EXPECT_THAT(labels_of(plan, 0),
              ElementsAre("contrast", "to linear", "premultiply", "blur (across)"));
  EXPECT_THAT(labels_of(plan, 1),
              ElementsAre("blur (down)", "unpremultiply", "to encoded", "saturation"));
}

TEST(Plan, ConvertsOnlyWhereTheSpaceChanges) {
  const Plan plan = plan_of({"blur", "bloom", "box-blur"});
  EXPECT_EQ(count_of(plan, "to linear"), 1);
  EXPECT_EQ(count_of(plan, "to encoded"), 1);
  EXPECT_EQ(count_of(plan, "premultiply"), 0);
  const Plan encoded =
      make_plan(Pipeline({"blur"}).graph({.source = kCutOut, .mix_linear = false}), kCutOut);
  EXPECT_EQ(count_of(encoded, "to linear"), 0);
  EXPECT_EQ(count_of(encoded, "premultiply"), 1);
}

TEST(Plan, BloomStoresNothingAtFullSize) {
  const Plan plan = plan_of({"contrast", "bloom:sigma=16", "vignette"});
  for (const Kernel& kernel : std::span(plan.kernels).first(plan.kernels.size() - 1)) {
    EXPECT_LE(plan.steps[kernel.output].extent.width, 160);
  }
}

TEST(Plan, OnlyAStrongShrinkStoresItsRows) {
  for (const char* resize : {"resize:scale=3", "resize:scale=0.5"})
    EXPECT_EQ(plan_of({"contrast", resize, "vignette"}).kernels.size(), 1) << resize;
  EXPECT_EQ(plan_of({"contrast", "resize:scale=0.3", "vignette"}).kernels.size(), 2);
}

TEST(Plan, DropsPassesThatTheOutputDoesNotNeed) {
  PassGraph graph = Pipeline({"contrast", "blur"}).graph({kPhoto});
  graph.output = 1;
  const Plan plan = make_plan(graph, kPhoto);
  ASSERT_EQ(plan.kernels.size(), 1);
  EXPECT_THAT(labels_of(plan, 0), ElementsAre("contrast"));
}

TEST(Plan, TexturesAreReusedButNeverReadAndWrittenTogether) {
  const Plan plan = plan_of(Labels(20, "blur:1"));
  EXPECT_EQ(plan.kernels.size(), 40);
  EXPECT_EQ(plan.textures.size(), 4);
  for (const Kernel& kernel : plan.kernels) {
    for (const PassId input : kernel.inputs)
      EXPECT_NE(plan.texture_of[input], plan.texture_of[kernel.output]);
  }
}

TEST(Plan, ShadersDoNotDependOnTheSize) {
  const Labels passes = {"vignette", "bloom", "outline", "cathode"};
  const Plan first = plan_of(passes);
  const Plan second = plan_of(passes, {.size = {33, 1001}});
  ASSERT_EQ(first.kernels.size(), second.kernels.size());
  for (std::size_t i = 0; i < first.kernels.size(); ++i) {
    EXPECT_EQ(first.kernels[i].shader.text(), second.kernels[i].shader.text());
  }
}

TEST(Plan, KnowsTheResultsSizeAndChannels) {
  constexpr Description kSmallGrey{.size = {13, 7}, .grey = true};
  EXPECT_EQ(plan_of({"blur:40"}, kSmallGrey).result, kSmallGrey);
  EXPECT_EQ(plan_of({"cathode:cell=5"}, kSmallGrey).result, (Description{.size = {13, 7}}));
  EXPECT_EQ(plan_of({"cathode:zoom=3"}, kSmallGrey).result.size, (Size{39, 21}));
  EXPECT_TRUE(plan_of({"matrix"}, kSmallGrey).examine_grey);
}

TEST(Tiles, CoverThePictureWithinTheLimits) {
  const Plan plan = plan_of({"blur:20", "outline"}, {.size = {23123, 5093}});
  std::int64_t covered = 0;
  for (const Rect& tile : cut_tiles(plan, {16384, std::size_t{4} << 20})) {
    covered += tile.size().area();
    std::int64_t texels = 0;
    for (const Size size : texture_sizes(plan, regions_for(plan, tile))) texels += size.area();
    EXPECT_LT(texels * 16, 300'000'000);
  }
  EXPECT_EQ(covered, plan.result.size.area());
}

TEST(Tiles, AReachPastTheTextureLimitIsRefusedByName) {
  const Plan plan = plan_of({"box-blur:9000"}, {.size = {40000, 10}});
  EXPECT_THAT(error_of([&] { cut_tiles(plan, {16384, 1 << 20}); }), HasSubstr("limit is 16384"));
}

}  // namespace
}  // namespace postfx::test
