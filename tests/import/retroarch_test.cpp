#include <fmt/format.h>

#include "base/text.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

constexpr Size kCardSize{12, 8};

/// `colour` is on line 17, and may use `uv`.
std::string slang(const std::string& colour, const std::string& members = "",
                  const std::string& samplers = "", const std::string& pragma = "") {
  return fmt::format(R"(#version 450
layout(push_constant) uniform Push {{ vec4 SourceSize; vec4 OutputSize; uint FrameCount; {} }} p;
layout(std140, set = 0, binding = 0) uniform Block {{ mat4 MVP; }} b;
{}
#pragma stage vertex
layout(location = 0) in vec4 corner;
layout(location = 1) in vec2 place;
layout(location = 0) out vec2 passed;
void main() {{ gl_Position = b.MVP * corner; passed = place; }}
#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(set = 0, binding = 2) uniform sampler2D Source;
{}
void main() {{
  colour =
    {};
}})",
                     members, pragma, samplers.empty() ? "" : "uniform sampler2D " + samplers + ";",
                     colour);
}

std::string old_glsl(const std::string& colour, const std::string& declarations = "") {
  return fmt::format(R"(#if defined(VERTEX)
attribute vec4 VertexCoord;
attribute vec2 TexCoord;
uniform mat4 MVPMatrix;
varying vec2 uv;
void main() {{ gl_Position = MVPMatrix * VertexCoord; uv = TexCoord; }}
#elif defined(FRAGMENT)
varying vec2 uv;
uniform sampler2D Texture;
{}
void main() {{ gl_FragColor = {}; }}
#endif)",
                     declarations, colour);
}

class RetroArch : public Rendering {
 public:
  RetroArch() { write("copy.slang", slang("texture(Source, uv)")); }

  Image show(const std::string& pass, std::optional<Size> viewport = kCardSize) {
    return render({pass}, source, {.viewport = viewport});
  }

  /// Of the first pixel, in levels of 255.
  std::vector<long> levels(const std::string& pass, Size viewport = kCardSize) {
    const Rgba pixel = pixel_at(show(pass, viewport), 0, 0);
    return {std::lround(pixel[0] * 255), std::lround(pixel[1] * 255), std::lround(pixel[2] * 255)};
  }

  std::string refusal(const std::string& pass) {
    return error_of([&] { show(pass); });
  }

  Image source = noise({kCardSize});
};

TEST_F(RetroArch, BothLanguagesComeOutUprightAndKeepThePicturesOwnAlpha) {
  write("a.slang", slang("vec4(texture(Source, uv).rgb * texture(Source, uv).a, 0.0)"));
  write("a.glsl", old_glsl("vec4(texture2D(Texture, uv).rgb, 0.0)"));
  for (const Description& kind :
       {Description{kCardSize}, {kCardSize, Depth::kUint16, false, true}}) {
    source = noise(kind);
    EXPECT_LT(largest_difference(show("a.slang"), source), 0.01);
    EXPECT_LT(largest_difference(show("a.glsl"), source), 0.01);
  }
}

TEST_F(RetroArch, RowsCountFromTheBottomOnlyOnTheGlslScreen) {
  write("row.slang", slang("vec4(floor(gl_FragCoord.y) / 255.0, uv.y, 0, 1)"));
  write("row.glsl", old_glsl("vec4(floor(gl_FragCoord.y) / 255.0, 32.0 * uv.y, 0, 1)"));
  write("row.glslp", "shaders = 1\nshader0 = row.glsl\nscale_type0 = viewport");
  EXPECT_THAT(levels("row.slang"), ElementsAre(0, 16, 0));
  EXPECT_THAT(levels("row.glsl"), ElementsAre(7, 16, 0));
  EXPECT_THAT(levels("row.glslp"), ElementsAre(0, 16, 0));
}

TEST_F(RetroArch, ScaleTypesSetEachPassesSize) {
  write("size.slang", slang("vec4(p.SourceSize.xy, p.OutputSize.x, 255) / 255.0"));
  const auto with = [&](const std::string& keys) {
    write("a.slangp", "shaders = 2\nshader0 = copy.slang\nshader1 = size.slang\n" + keys);
    return levels("a.slangp", {40, 20});
  };
  EXPECT_THAT(with("scale0 = 3"), ElementsAre(12, 8, 40));
  EXPECT_THAT(with("scale_type0 = source\nscale0 = 1.3"), ElementsAre(16, 10, 40));
  EXPECT_THAT(with("scale_type_x0 = absolute\nscale_x0 = 7\nscale_type_y0 = viewport\n"
                   "scale_y0 = 0.25\nscale_type1 = source\nscale1 = 2"),
              ElementsAre(7, 5, 14));
}

TEST_F(RetroArch, GlslTexturesOfAConsolesSizeArePaddedToPowersOfTwo) {
  write("copy.glsl", old_glsl("texture2D(Texture, uv)"));
  write("size.glsl",
        old_glsl("vec4(TextureSize.y / 8.0, OrigTextureSize.y / 8.0, InputSize.y, 0) / 255.0",
                 "uniform vec2 TextureSize, OrigTextureSize, InputSize;"));
  const std::string first = "shaders = 2\nshader0 = copy.glsl\nscale_type0 = source\nscale0 = 3\n";
  write("size.glslp", first + "shader1 = size.glsl");
  write("copy.glslp", first + "shader1 = copy.glsl");
  EXPECT_THAT(levels("size.glslp"), ElementsAre(1024 / 8, 256 / 8, 24));
  EXPECT_EQ(largest_difference(show("copy.glslp"), source), 0);
  source = noise({{1100, 8}});
  EXPECT_THAT(levels("size.glslp"), ElementsAre(3, 1, 24));
}

TEST_F(RetroArch, WithoutASizeThePresetGetsOneThatShowsItsLook) {
  const auto size_with = [&](const std::string& keys) {
    write("a.slangp", "shaders = 1\nshader0 = copy.slang\n" + keys);
    return to_string(show("a.slangp", std::nullopt).size());
  };
  EXPECT_EQ(size_with(""), "96x64");
  EXPECT_EQ(size_with("scale_type0 = source\nscale0 = 2"), "24x16");
  EXPECT_EQ(size_with("scale_type0 = source\nscale_x0 = 3"), "36x24");
  EXPECT_EQ(size_with("scale_type0 = absolute\nscale_x0 = 30\nscale_y0 = 9"), "30x9");
}

TEST_F(RetroArch, TargetsHaveTheirFormats) {
  write("low.slang", slang("vec4(0.001, 3.0, 0.0, 1.0)"));
  write("half.slang", slang("vec4(0.001, 3.0, 0.0, 1.0)", "", "", "#pragma format R16_SFLOAT"));
  write("read.slang", slang("texture(Source, uv) * vec4(200.0, 0.2, 1.0, 1.0)"));
  const auto with = [&](const std::string& keys) {
    write("a.slangp",
          keys + "\nshaders=2\nshader0=low.slang\nscale_type0=source\nshader1=read.slang");
    return levels("a.slangp");
  };
  EXPECT_THAT(with(""), ElementsAre(0, 51, 0));
  EXPECT_THAT(with("float_framebuffer0 = true"), ElementsAre(51, 153, 0));
  // Level 3 decodes to 46.4 here, and llvmpipe's decoding is a few percent off so near to black.
  EXPECT_THAT(with("srgb_framebuffer0 = true"), ElementsAre(::testing::AnyOf(46, 47, 48), 51, 0));
  EXPECT_THAT(with("shader0 = half.slang"), ElementsAre(51, 0, 0));
}

TEST_F(RetroArch, PassesReadEarlierOnesByAliasAndByNumber) {
  write("red.slang", slang("vec4(0.2, 0, 0, 1)", "", "", "#pragma name Red"));
  write("green.slang", slang("vec4(0, 0.4, 0, 1)"));
  write("sum.slang", slang("texture(Red, uv) + texture(PassOutput1, uv) + texture(Green, uv)", "",
                           "Red, PassOutput1, Green"));
  write("a.slangp",
        "shaders=3\nshader0=red.slang\nshader1=green.slang\nalias1=Green\nshader2=sum.slang");
  EXPECT_THAT(levels("a.slangp"), ElementsAre(51, 204, 0));

  write("red.glsl", old_glsl("vec4(0.2, 0, 0, 1)"));
  write("green.glsl", old_glsl("vec4(0, 0.4, 0, 1)"));
  write(
      "sum.glsl",
      old_glsl("texture2D(Pass1Texture, uv) + texture2D(PassPrev2Texture, uv) + texture2D(any, uv)",
               "uniform sampler2D Pass1Texture, PassPrev2Texture, any;"));
  write("a.glslp", "shaders=3\nshader0=red.glsl\nshader1=green.glsl\nshader2=sum.glsl");
  EXPECT_THAT(levels("a.glslp"), ElementsAre(102, 102, 0));
}

TEST_F(RetroArch, OldFilesKeepTheirLiberties) {
  const std::string declarations =
      "#pragma parameter filter \"A word that GLSL has since taken\" 0.2 0 1\n"
      "uniform float filter;\nvarying vec2 unwritten;\n"
      "#define first OrigTexture\nuniform sampler2D first;";
  const std::string shader = old_glsl(
      "vec4(filter, unwritten.x < 1.0 ? 0.4 : 0.0, texture2D(first, uv).b, 1)", declarations);
  write("old.glsl", replaced(shader, "uniform mat4", "varying vec2 unwritten; uniform mat4"));
  write("black.glsl", old_glsl("vec4(0)"));
  write("a.glslp", "shaders = 2\nshader0 = black.glsl\nshader1 = old.glsl");
  source = paint({kCardSize}, [](int, int) { return Rgba{0, 0, 0.6, 1}; });
  EXPECT_THAT(levels("a.glslp"), ElementsAre(51, 102, 153));
}

TEST_F(RetroArch, ReferencesAndTheCommandLineOverrideParametersAndTextures) {
  write("base/a.slang",
        slang("vec4(p.gain, texture(Table, vec2(1.5, 0.1)).g, p.TableSize.x / 255.0, 1)",
              "float gain; vec4 TableSize;", "Table", "#include \"knobs.inc\""));
  write("base/knobs.inc", "#pragma parameter gain \"Gain\" 0.2 0.0 0.9 0.1");
  save("base/t.png", paint({{3, 2}}, [](int, int y) { return Rgba{0, y == 0 ? 0.2 : 1, 0, 1}; }));
  save("u.png", paint({{5, 2}}, [](int, int) { return Rgba{0, 0.6, 0, 1}; }));
  write("base/a.slangp",
        "\xEF\xBB\xBFshaders = \"1\" # one\r\nshader0\t=\t\"a.slang\r\n// no key\r\ntextures = "
        "Table\r\n"
        "Table = t.png\r\nTable_wrap_mode = repeat\r\nTable_linear = false\r\n");
  write("b.slangp", "#reference \"base\\a.slangp\"\ngain = 1.0f\ngain = 0\nTable = u.png");
  EXPECT_THAT(levels("base/a.slangp"), ElementsAre(51, 51, 3));
  EXPECT_THAT(levels("b.slangp"), ElementsAre(255, 153, 5));
  EXPECT_THAT(levels("b.slangp:gain=0.4:Table=base/t.png"), ElementsAre(102, 51, 3));
  EXPECT_THAT(refusal("base/a.slangp:gain=2"), HasSubstr("from 0 to 0.9"));
  EXPECT_THAT(succeed("postfx help b.slangp"),
              AllOf(HasSubstr("Gain"), HasSubstr("default u.png")));
}

TEST_F(RetroArch, FeedbackAndHistoryRunOverFramesButNotOverFiles) {
  write("count.slang",
        slang("vec4(texture(PassFeedback0, uv).r + 0.2, texture(OriginalHistory2, uv).g, "
              "float(p.FrameCount) / 255.0, 1)",
              "", "PassFeedback0, OriginalHistory2"));
  write("a.slangp", "shaders = 1\nshader0 = count.slang\nframe_count_mod0 = 50");
  for (int i = 1; i <= 4; ++i)
    save(fmt::format("in/{}.ppm", i), paint({kCardSize}, [&](int, int) {
           return Rgba{0, i / 5.0, 0, 1};
         }));
  const std::string run = "postfx apply --size 1x1 -p a.slangp ";
  const std::string last = " | tail -c 3 | od -An -tu1 | xargs";
  EXPECT_EQ(succeed("cat in/* | " + run + "- -o -" + last), "204 102 3\n");
  EXPECT_EQ(succeed(run + "in -o out/ && cat out/4.ppm" + last), "51 204 0\n");
  EXPECT_EQ(succeed(run + "in/1.ppm -o - --warmup 2 --time 1" + last), "153 51 12\n");
}

TEST_F(RetroArch, TheConsoleRunsAtSixtyFramesASecond) {
  write("a.slang",
        slang("vec4(p.OriginalFPS, p.FrameTimeDelta / 100u, p.FrameDirection, 0) / 255.0",
              "float OriginalFPS; uint FrameTimeDelta; int FrameDirection;"));
  EXPECT_THAT(levels("a.slang"), ElementsAre(60, 166, 1));
}

TEST_F(RetroArch, MistakesNameTheirFileAndLine) {
  write("bad.slang", slang("missing"));
  write("inner.slang", slang("vec4(1)", "", "", "#include \"inner.inc\""));
  write("inner.inc", "\n\nfloat f() { return missing; }");
  write("part.slang", slang("texture(Mask, uv)", "", "Mask"));
  write("round.slang", "#include \"round.slang\"");
  write("round.slangp", "#reference round.slangp");
  write("short.slangp", "\nshaders = 2\nshader0 = copy.slang");
  write("absent.slangp", "shaders = 1\nshader0 = absent.slang");
  write("type.slangp", "shaders = 1\nshader0 = copy.slang\nscale_type0 = viewprot");
  EXPECT_THAT(refusal("bad.slang"), HasSubstr("bad.slang:17: "));
  EXPECT_THAT(refusal("inner.slang"), HasSubstr("inner.inc:3: "));
  EXPECT_THAT(refusal("part.slang"), HasSubstr("part.slang: it reads the texture 'Mask'"));
  EXPECT_THAT(refusal("round.slang"), HasSubstr("circle"));
  EXPECT_THAT(refusal("round.slangp"), HasSubstr("round.slangp:1: #reference goes round"));
  EXPECT_THAT(refusal("short.slangp"),
              HasSubstr("short.slangp:2: shaders is 2, and there is no shader1"));
  EXPECT_THAT(refusal("absent.slangp"),
              HasSubstr("absent.slangp:2: there is no file 'absent.slang'"));
  EXPECT_THAT(refusal("type.slangp"), HasSubstr("did you mean 'viewport'"));
}

TEST_F(RetroArch, ALongLoopIsFinishedOrReported) {
  write("long.glsl", old_glsl("vec4(count() / 500000.0)",
                              "uniform vec2 InputSize; float count() { float n = 0.0; "
                              "while (n < 99988.0 + InputSize.x) n += 1.0; return n; }"));
  const std::string problem =
      error_of([&] { EXPECT_THAT(levels("long.glsl"), ElementsAre(51, 51, 51)); });
  EXPECT_THAT(problem, ::testing::AnyOf("no error", HasSubstr("65,535")));
}

}  // namespace
}  // namespace postfx::test
