#include <fmt/format.h>

#include "base/text.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

constexpr Size kSize{24, 16};

/// The keys are parted by semicolons.
std::string hook(const std::string& stage, const std::string& colour,
                 const std::string& keys = "") {
  std::string text = "//!HOOK " + stage + "\n//!BIND HOOKED\n";
  if (!keys.empty()) text += "//!" + replaced(keys, ";", "\n//!") + "\n";
  return text + "vec4 hook() { return " + colour + "; }\n\n";
}

const std::string kHere = "HOOKED_tex(HOOKED_pos)";
const std::string kDouble = "WIDTH HOOKED.w 2 *;HEIGHT HOOKED.height 2 *";

class Mpv : public Rendering {
 public:
  Image show(const std::string& text, std::optional<Size> target = {},
             const std::string& values = "") {
    write("a.hook", text);
    return render({"a.hook" + values}, source, {.viewport = target});
  }

  /// Of the first pixel, in levels of 255.
  std::vector<long> levels(const std::string& text, const std::string& values = "") {
    const Rgba pixel = pixel_at(show(text, {}, values), 0, 0);
    return {std::lround(pixel[0] * 255), std::lround(pixel[1] * 255), std::lround(pixel[2] * 255)};
  }

  std::string refusal(const std::string& text, std::optional<Size> target = {}) {
    return error_of([&] { show(text, target); });
  }

  Image source = noise({kSize});
};

TEST_F(Mpv, EveryStageGivesThePictureBackWithItsOwnAlpha) {
  source = noise({kSize, Depth::kUint16, false, true});
  for (const char* stage :
       {"RGB", "LUMA", "CHROMA", "CHROMA_SCALED", "ALPHA", "ALPHA_SCALED", "NATIVE", "MAINPRESUB",
        "MAIN", "LINEAR", "SIGMOID", "PREKERNEL", "POSTKERNEL", "SCALED", "PREOUTPUT", "OUTPUT"}) {
    EXPECT_LT(largest_difference(show(hook(stage, "vec4(" + kHere + ".rgb, 0.0)")), source), 0.05)
        << stage;
  }
}

TEST_F(Mpv, OffsetsCountDownwardAndRepeatTheEdge) {
  const auto below = [&](int x, int y) {
    return pixel_at(source, x, std::min(y + 1, kSize.height - 1));
  };
  const Image expected = paint({kSize}, below);
  EXPECT_EQ(largest_difference(show(hook("MAIN", "MAIN_texOff(ivec2(0, 1))")), expected), 0);
  const Image between = paint({kSize}, [&](int x, int y) {
    Rgba mean = below(x, y);
    for (std::size_t i = 0; i < 3; ++i)
      mean.at(i) = (mean.at(i) + pixel_at(source, x, y).at(i)) / 2;
    return mean;
  });
  EXPECT_LE(largest_difference(show(hook("MAIN", "HOOKED_texOff(vec2(0.0, 0.5))")), between), 1.01);
}

TEST_F(Mpv, StagesHoldTheirOwnNumbers) {
  source = paint({kSize}, [](int, int) { return Rgba{0.8, 0.4, 0.2, 1}; });
  const auto seen_at = [&](const std::string& stage) {
    return levels(hook(stage, kHere, "SAVE SEEN") + hook("OUTPUT", "SEEN_texOff(0)", "BIND SEEN"));
  };
  EXPECT_THAT(seen_at("LUMA"), ElementsAre(120, 0, 0));  // BT.709
  EXPECT_THAT(seen_at("CHROMA"), ElementsAre(90, 181, 0));
  EXPECT_THAT(seen_at("LINEAR"), ElementsAre(154, 34, 8));
  EXPECT_THAT(levels(hook("MAIN", "linearize(" + kHere + ")")), ElementsAre(154, 34, 8));
  EXPECT_THAT(levels(hook("CHROMA", "vec4(0.5)")), ElementsAre(120, 120, 120));
  EXPECT_NEAR(pixel_at(show(hook("ALPHA", kHere + " * 0.4")), 0, 0)[3], 0.4, 0.003);
}

TEST_F(Mpv, SavedTexturesKeepNegativeNumbersAndAMissingOneSkipsItsPass) {
  const std::string text = hook("MAIN", "vec4(-2.0, 3.0, 0.0, -1.0)", "SAVE F;COMPONENTS 4") +
                           hook("MAIN", "F_texOff(0).rgaa * vec4(-0.1, 0.2, -1.0, 0.0)", "BIND F") +
                           hook("MAIN", "vec4(0.0)", "BIND ABSENT");
  EXPECT_THAT(levels(text), ElementsAre(51, 153, 255));
}

TEST_F(Mpv, AnUpscalerGetsTheSizeThatItWantsOrAsksForIt) {
  const std::string twice = hook("LUMA", kHere, kDouble + ";WHEN OUTPUT.w LUMA.w / 1.2 >");
  EXPECT_EQ(to_string(show(twice).size()), "48x32");
  EXPECT_EQ(to_string(show(twice + twice).size()), "96x64");
  EXPECT_EQ(to_string(show(hook("MAIN", kHere, kDouble)).size()), "48x32");
  EXPECT_EQ(to_string(show(twice, Size{40, 30}).size()), "40x30");
  EXPECT_THAT(refusal(twice, kSize), HasSubstr("it wants --size 48x32"));
  EXPECT_THAT(refusal(hook("XYZ", kHere)), HasSubstr("whatever --size is"));
}

TEST_F(Mpv, AChromaScalerGetsChromaOfHalfTheSize) {
  const std::string text =
      hook("CHROMA", "vec4(0.5)", "WIDTH LUMA.w;HEIGHT LUMA.h;WHEN CHROMA.w LUMA.w <") +
      hook("MAIN", "vec4(0.0)", "WHEN 0");
  const std::vector<long> grey = levels(text);
  EXPECT_THAT(grey, ElementsAre(grey[0], grey[0], grey[0]));
}

TEST_F(Mpv, AnOffsetIsUndoneByTheScalerOrByAlign) {
  source = paint({kSize}, [](int x, int y) {
    return Rgba{0.2 + x / 40.0, 0.2 + y / 30.0, 0.5, 1};
  });
  const Rect inner{4, 4, 20, 12};
  const auto error_with = [&](const std::string& text) {
    return largest_difference(show(text).cropped(inner), source.cropped(inner));
  };
  const std::string shifted = "HOOKED_texOff(vec2(0.5, -1.0))";
  EXPECT_GT(error_with(hook("MAIN", shifted)), 7);
  EXPECT_LE(error_with(hook("MAIN", shifted, "OFFSET -0.5 1")), 1.01);
  EXPECT_LE(error_with(hook("LUMA", shifted, "OFFSET -0.5 1")), 1.01);
  EXPECT_LE(
      error_with(hook("MAIN", shifted, "OFFSET -0.5 1") + hook("MAIN", kHere, "OFFSET ALIGN")),
      1.01);
}

TEST_F(Mpv, ComputePassesCoverThePictureInBlocks) {
  EXPECT_EQ(largest_difference(show(R"(//!HOOK MAIN
//!BIND HOOKED
//!COMPUTE 10 7 5 7
void hook() {
  for (int i = 0; i < 2; ++i) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) * ivec2(2, 1) + ivec2(i, 0);
    imageStore(out_image, pixel, vec4(HOOKED_tex(HOOKED_map(pixel)).rgb, 0.0));
  }
})"),
                               source),
            0);
}

TEST_F(Mpv, TexturesAndBuffersBringTheirData) {
  const std::string text =
      hook("MAIN", "vec4(texture(ROW, 1.75).r, texture(CUBE, vec3(0.9)).g, first * rest[1].y, 1.0)",
           "BIND ROW;BIND CUBE;BIND NUMBERS") +
      "//!TEXTURE ROW\n//!SIZE 2\n//!FORMAT r8\n//!BORDER MIRROR\n33ff\n"
      "//!TEXTURE CUBE\n//!SIZE 1 1 2\n//!FORMAT rg16f\n0000000000000000\n000000000000803e\n"
      "//!BUFFER NUMBERS\n//!VAR int first\n//!VAR vec2 rest[2]\n03" +
      std::string(70, '0') + "0000803e" + std::string(16, '0');
  EXPECT_THAT(levels(text), ElementsAre(51, 64, 191));
}

TEST_F(Mpv, ParametersReachTheCodeAndTheConditions) {
  const std::string text =
      "//!PARAM gain\n//!DESC How bright\n//!TYPE DYNAMIC float\n//!MINIMUM 0\n//!MAXIMUM "
      "1\n0.2\n\n"
      "//!PARAM taps\n//!TYPE CONSTANT int\n3\n\n//!PARAM mode\n//!TYPE ENUM "
      "DEFINE\nplain\nblue\n\n"
      "//!HOOK MAIN\nfloat all[taps];\nvec4 hook() {\n#if mode == blue\nreturn vec4(0, 0, 0.4, "
      "1);\n#endif\n"
      "return vec4(gain, all.length() / 255.0, 0, 1); }\n" +
      hook("MAIN", kHere + " * 2.0", "WHEN mode blue =");
  EXPECT_THAT(levels(text), ElementsAre(51, 3, 0));
  EXPECT_THAT(levels(text, ":gain=0.6:taps=9"), ElementsAre(153, 9, 0));
  EXPECT_THAT(levels(text, ":mode=blue"), ElementsAre(0, 0, 204));
  EXPECT_THAT(succeed("postfx help a.hook"),
              AllOf(HasSubstr("How bright"), HasSubstr("plain, blue")));
}

TEST_F(Mpv, MistakesAndMissingFeaturesNameTheirLine) {
  const std::string good = "A licence\n" + hook("MAIN", kHere);
  EXPECT_THAT(refusal(good + hook("MAIN", "missing")), HasSubstr("a.hook:8: "));
  EXPECT_THAT(refusal(good + hook("MIAN", kHere)), HasSubstr("a.hook:6: HOOK is one of"));
  EXPECT_THAT(refusal(hook("MAIN", kHere, "WIDHT 4")), HasSubstr("a.hook:3: unknown key 'WIDHT'"));
  EXPECT_THAT(refusal(hook("MAIN", kHere, "WHEN 1 >")),
              HasSubstr("a.hook:3: WHEN takes a reverse Polish"));
  EXPECT_THAT(refusal(hook("MAIN", kHere, "WHEN gain")),
              HasSubstr("a.hook:3: there is no PARAM 'gain'"));
  EXPECT_THAT(refusal(hook("MAIN", kHere, "WIDTH 1 0 /")),
              HasSubstr("a.hook:3: '1 0 /' gives no size"));
  EXPECT_THAT(refusal(hook("OUTPUT", kHere, kDouble)),
              HasSubstr("cannot change the size of OUTPUT"));
  EXPECT_THAT(refusal(good + "//!TEXTURE T\n//!SIZE 2 2\n//!FORMAT r8\n00"),
              HasSubstr("a.hook:6: T needs 4 bytes"));
  EXPECT_THAT(refusal(good + "//!TEXTURE T\n//!STORAGE"), HasSubstr("a.hook:7: STORAGE"));
}

}  // namespace
}  // namespace postfx::test
