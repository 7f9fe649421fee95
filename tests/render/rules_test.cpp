#include <cmath>

#include "base/threads.h"
#include "render/executor.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

TEST_F(Rendering, NeutralSettingsKeepEveryLevelAndTheColourUnderZeroAlpha) {
  for (const Depth depth : {Depth::kUint8, Depth::kUint16}) {
    const Image source = noise({.size = {259, 255}, .depth = depth, .alpha = true});
    EXPECT_EQ(largest_difference(render({"contrast:1", "brightness:0", "matrix", "blur:0"}, source),
                                 source),
              0);
  }
}

TEST_F(Rendering, EveryLevelSurvivesLinearLight) {
  for (const Depth depth : {Depth::kUint8, Depth::kUint16}) {
    const Image ramp = paint({.size = {256, 256}, .depth = depth, .grey = true},
                             [](int x, int y) { return Rgba{(y * 256 + x) / 65535.0}; });
    EXPECT_EQ(largest_difference(render({"bloom:sigma=1:strength=0"}, ramp), ramp), 0);
  }
}

TEST_F(Rendering, StripesBlurToHalfTheLight) {
  const Image stripes =
      paint({.size = {64, 8}, .grey = true}, [](int x, int) { return Rgba{x % 2 * 1.0}; });
  EXPECT_NEAR(pixel_at(render({"blur:3"}, stripes), 32, 4)[0] * 255, 187.5, 0.51);
  EXPECT_NEAR(pixel_at(render({"blur:3"}, stripes, {.mix_linear = false}), 32, 4)[0] * 255, 127.5,
              0.51);
}

TEST_F(Rendering, ABlurredShapeHasNoDarkRim) {
  const Image shape = paint({.size = {64, 8}, .alpha = true}, [](int x, int) {
    return x < 32 ? Rgba{1, 1, 0, 1} : Rgba{0, 0, 0, 0};
  });
  const Rgba rim = pixel_at(render({"blur:3"}, shape), 35, 4);
  EXPECT_THAT(rim, ElementsAre(1, 1, 0, AllOf(::testing::Gt(0.05), ::testing::Lt(0.3))));
}

TEST_F(Rendering, CathodeKeepsTransparencyAndShowsNoHiddenColour) {
  const Image shape = paint({.size = {32, 8}, .alpha = true}, [](int x, int) {
    return x < 16 ? Rgba{0, 0.5, 0, 1} : Rgba{1, 0, 0, 0};
  });
  const Image result = render({"cathode"}, shape);
  EXPECT_THAT(pixel_at(result, 15, 4), ElementsAre(0, ::testing::Gt(0.1), 0, 1));
  EXPECT_EQ(pixel_at(result, 16, 4)[3], 0);
}

TEST_F(Rendering, ANanOrInfinityDoesNotSpread) {
  const Image source = paint(
      {.size = {64, 64}, .depth = Depth::kFloat, .encoding = {.linear = true}}, [](int x, int y) {
        return x == 32 && y == 32 ? Rgba{NAN, HUGE_VAL, -HUGE_VAL, 1} : Rgba{0.5, 0.5, 0.5, 1};
      });
  const Rgba beside = pixel_at(render({"bloom:0:8:0.5"}, source), 30, 30);
  for (std::size_t c = 0; c < 3; ++c) EXPECT_NEAR(beside[c], 0.75, 0.01);
}

TEST_F(Rendering, GreyAndOpaqueStaySoUnlessAPassChangesThat) {
  const Image grey = scene({.size = {16, 16}, .grey = true});
  EXPECT_EQ(render({"saturation", "bloom", "matrix", "sobel"}, grey).description().channels(), 1);
  EXPECT_EQ(render({"sobel:0.1:#f00"}, grey).description().channels(), 3);
  EXPECT_EQ(render({"matrix:1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,0"}, grey).description().channels(), 2);
}

TEST_F(Rendering, UsersShadersSeeTheOriginAtTheTopLeft) {
  write(
      "place.glsl",
      "/* postfx\n*/\nvec4 shade(vec4 c) { return vec4(uv, pixel.x / 255.0 - 0.5 / 255.0, 1.0); }");
  write("shift.glsl", "/* postfx\nreach = 1\n*/\nvec4 shade() { return tap(1, -1); }");
  const Image result = render({"place.glsl", "shift.glsl"}, scene({.size = {10, 10}}));
  const Rgba pixel = pixel_at(result, 2, 8);
  EXPECT_NEAR(pixel[0], 0.35, 0.002);
  EXPECT_NEAR(pixel[1], 0.75, 0.002);
  EXPECT_EQ(pixel[2] * 255, 3);
  EXPECT_EQ(pixel_at(result, 9, 0), pixel_at(result, 8, 1));  // the edge repeats
}

TEST_F(Rendering, AShaderPastedWithNoBreakSpacesRuns) {
  write("pasted.glsl",
        "void\u00A0mainImage(out vec4 c, vec2 at) {\n\u00A0 c = vec4(1, 0, 0, 1); }");
  EXPECT_EQ(pixel_at(render({"pasted.glsl"}, scene({.size = {4, 4}})), 1, 1), (Rgba{1, 0, 0, 1}));
}

TEST_F(Rendering, AValueHalfwayBetweenLevelsGoesUp) {
  const Image ramp = paint({.size = {256, 1}}, [](int x, int) { return Rgba{x / 255.0, 0, 0, 1}; });
  const Image result = render({"invert:opacity=0.9"}, ramp);
  // 0.9 (255 - x) + 0.1 x, in tenths of a level.
  for (int x = 0; x < 256; ++x) EXPECT_EQ(result.row(0)[4 * x], (2295 - 8 * x + 5) / 10) << x;
}

TEST_F(Rendering, AShaderMayReadTheWholePicture) {
  write("turn.glsl",
        "/* postfx\nreach = 'all'\n*/\nvec4 shade() { return tap(size - 2.0 * pixel); }");
  const Image source = noise({.size = {33, 20}});
  EXPECT_EQ(pixel_at(render({"turn.glsl"}, source), 0, 1), pixel_at(source, 32, 18));
}

TEST_F(Rendering, FilesWithTheSameNamesInsideFuse) {
  write("add.glsl", R"(/* postfx
[params]
r = { default = 0 }
*/
#define STEP (r / 255.0)
struct Pair { float r; };
vec4 shade(vec4 c) { Pair pair = Pair(STEP); c.r += pair.r; return c; })");
  const Image black = paint({.size = {4, 4}}, [](int, int) { return Rgba{}; });
  EXPECT_EQ(pixel_at(render({"add.glsl:3", "add.glsl:40"}, black), 1, 1)[0] * 255, 43);
}

TEST_F(Rendering, AResizeInOneKernelGivesWhatItDoesInTwo) {
  const Image source = scene({.size = {131, 77}, .depth = Depth::kUint16, .alpha = true});
  for (const char* resize : {"resize:300", "resize:120", "resize:63", "resize:90:20:fit=fill",
                             "resize:70:70:fit=cover"}) {
    const Passes passes = {"vignette", resize, "vignette:-0.3"};
    EXPECT_LT(largest_difference(render(passes, source), render(passes, source, {.fuse = false})),
              0.01)
        << resize;
  }
}

TEST_F(Rendering, AKernelReadsMorePicturesThanThereAreImageUnits) {
  Passes passes;
  for (int level = 1; level <= 10; ++level) {
    const std::string name = std::to_string(level) + ".pgm";
    write(name, "P2 1 1 255 " + std::to_string(level) + "\n");
    passes.push_back("blend:" + name + ":add");
  }
  const Image black = paint({.size = {1, 1}}, [](int, int) { return Rgba{0, 0, 0, 1}; });
  const Plan plan =
      make_plan(Pipeline(passes).graph({.source = black.description(), .mix_linear = false}),
                black.description());
  ASSERT_EQ(plan.kernels.back().inputs.size(), 11);
  EXPECT_EQ(render(passes, black, {.mix_linear = false}).row(0)[0], 55);
}

TEST_F(Rendering, LongLoopsRunToTheirEnd) {
  write("count.glsl", R"(/* postfx
*/
vec4 shade(vec4 c) {
  float sum = 0.0;
  for (int i = 0; i < 30000 + int(c.r); ++i) sum += 1.0;
  return vec4(vec3(sum / 30000.0), 1.0);
})");
  const Image black = paint({.size = {8, 8}}, [](int, int) { return Rgba{}; });
  EXPECT_EQ(pixel_at(render({"count.glsl", "count.glsl", "count.glsl"}, black), 7, 7)[0], 1);
}

TEST_F(Rendering, LoopsPastADriversLimitFailRatherThanGiveWrongPixels) {
  write("count.glsl", R"(/* postfx
*/
vec4 shade(vec4 c) {
  float sum = 0.0;
  for (int i = 0; i < 100000 + int(c.r); ++i) sum += 1.0;
  return vec4(vec3(sum / 100000.0), 1.0);
})");
  const Image black = paint({.size = {8, 8}}, [](int, int) { return Rgba{}; });
  EXPECT_THAT(error_of([&] { EXPECT_EQ(pixel_at(render({"count.glsl"}, black), 7, 7)[0], 1); }),
              ::testing::AnyOf("no error", HasSubstr("65,535 rounds")));
}

TEST_F(Rendering, ReadingPastTheDeclaredReachFails) {
  for (const std::string reach : {"1", "5"}) {
    write("far.glsl", "/* postfx\nreach = " + reach + "\n*/\nvec4 shade() { return tap(6, 0); }");
    EXPECT_THAT(error_of([&] {
                  render({"far.glsl"}, scene({.size = {9, 9}}));
                }),
                HasSubstr("past the 'reach'"));
  }
  EXPECT_EQ(error_of([&] { render({"sobel"}, scene({.size = {9, 9}})); }), "no error");
}

TEST_F(Rendering, EachPixelHasItsOwnGlobalVariables) {
  write("state.glsl",
        "/* postfx\n*/\nfloat sum = pixel.x - 0.5;\nvec4 shade(vec4 c) { sum += 7.0; return "
        "vec4(sum / 255.0); }");
  EXPECT_EQ(pixel_at(render({"state.glsl", "contrast:1"}, scene({.size = {9, 9}})), 6, 3)[0] * 255,
            13);
}

TEST_F(Rendering, ACompileErrorNamesTheAuthorsLineThroughFusion) {
  write("bad.glsl", "/* postfx\nsummary = 'x'\n*/\nvec4 shade(vec4 c) {\n  return c * oops;\n}\n");
  EXPECT_THAT(error_of([&] {
                render({"contrast", "bad.glsl", "blur"}, scene({.size = {4, 4}}));
              }),
              AllOf(HasSubstr("bad.glsl:5: "), HasSubstr("oops")));
}

TEST(Staging, GivesEachThreadItsOwnResult) {
  Renderer direct({.staged = false});
  Renderer staged({.staged = true});
  const Pipeline pipeline({"blur:3", "vignette", "rotate"});
  parallel_for(40, 10, [&](std::size_t index) {
    const int side = 20 + static_cast<int>(index * 37 % 300);
    const Image source =
        scene({.size = {side, 91}, .depth = index % 2 == 0 ? Depth::kUint8 : Depth::kFloat});
    const Plan plan = make_plan(pipeline.graph({source.description()}), source.description());
    EXPECT_EQ(
        largest_difference(staged.render(plan, source.copy()), direct.render(plan, source.copy())),
        0);
  });
}

TEST_F(Rendering, AStagedFaultFailsItsOwnPictureAlone) {
  write("far.glsl", "/* postfx\nreach = 1\n*/\nvec4 shade() { return tap(6, 0); }");
  Renderer staged({.staged = true});
  const Image source = scene({.size = {40, 30}});
  const auto run = [&](const char* pass) {
    return staged.render(
        make_plan(Pipeline({pass}).graph({source.description()}), source.description()),
        source.copy());
  };
  EXPECT_THAT(error_of([&] { run("far.glsl"); }), HasSubstr("past the 'reach'"));
  EXPECT_EQ(largest_difference(run("invert"), render({"invert"}, source)), 0);
}

TEST(Tiling, LeavesNoSeams) {
  Executor executor({});
  const Image source = scene({.size = {701, 533}, .depth = Depth::kUint16, .alpha = true});
  for (const Passes& passes :
       {Passes{"vignette", "blur:9", "outline"}, Passes{"bloom:0.4:2:1:3", "cathode:cell=5"},
        Passes{"box-blur:20", "cathode:4:6"}, Passes{"resize:1000:500:fit=cover", "flip", "rotate"},
        Passes{"contrast", "vignette"}, Passes{"flip"},
        Passes{"rotate:33", "resize:scale=0.7", "pad:9"},
        Passes{"over:" + (source_dir() / "golden/inputs/cutout.png").string() + ":0.3,0.6:0.4",
               "pixelate:7", "kuwahara"}}) {
    const Plan plan =
        make_plan(Pipeline(passes).graph({source.description()}), source.description());
    executor.set_tile_limits({4096, std::size_t{1} << 30});
    const Image whole = executor.run(plan, std::make_shared<Image>(source.copy()));
    executor.set_tile_limits({256, std::size_t{1} << 30});
    ASSERT_GE(cut_tiles(plan, executor.tile_limits()).size(), 9) << passes.front();
    const Image tiled = executor.run(plan, std::make_shared<Image>(source.copy()));
    EXPECT_EQ(largest_difference(whole, tiled), 0) << passes.front();
  }
}

}  // namespace
}  // namespace postfx::test
