// Shadertoy, ISF and GL Transitions. bench/webgl holds the same importers against a browser.

#include <fmt/format.h>

#include "glsl/foreign.h"
#include "glsl/zeroed.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

constexpr Description kOpaque{.size = {16, 8}};
constexpr Description kCutOut{.size = {16, 8}, .alpha = true};

auto is_colour(Rgba colour) { return Pointwise(DoubleNear(1.01 / 255), colour); }

Image flat(Rgba colour, const Description& description = kOpaque) {
  return paint(description, [=](int, int) { return colour; });
}

std::string image_tab(const std::string& statements, const std::string& before = "") {
  return before + "void mainImage(out vec4 o, vec2 p) { " + statements + " }";
}

/// A pass of an export. Buffers are known by their ids, of which the API's are 257 for A and so on.
std::string json_pass(const std::string& type, const std::string& code,
                      const std::string& inputs = "", int id = 0) {
  return fmt::format(R"({{"type": "{}", "code": "{}", "inputs": [{}], "outputs": [{{"id": {}}}]}})",
                     type, code, inputs, id);
}

std::string json_buffer(int channel, int id) {
  return fmt::format(
      R"({{"channel": {}, "ctype": "buffer", "id": {}, "sampler": {{"vflip": "true"}}}})", channel,
      id);
}

std::string json_of(const std::vector<std::string>& passes) {
  return fmt::format(R"({{"Shader": {{"renderpass": [{}]}}}})", fmt::join(passes, ","));
}

using Shadertoy = Rendering;
using Isf = Rendering;
using Transition = Rendering;

TEST_F(Shadertoy, ABareFileGetsThePictureUprightAndKeepsItsAlphaAndDepth) {
  write("copy.glsl", image_tab("o = vec4(texture(iChannel0, p / iResolution.xy).rgb, 0);"));
  const Image source = noise({.size = {16, 8}, .depth = Depth::kUint16, .alpha = true});
  EXPECT_LT(largest_difference(render({"copy.glsl"}, source), source), 0.01);
  write("where.glsl", image_tab("o = vec4(floor(p) / 255., iTime, 0);"));
  const Image where =
      render({"where.glsl"}, flat({0, 0, 0, 1}), {.time = 0.4, .viewport = Size{4, 30}});
  EXPECT_THAT(pixel_at(where, 3, 0), is_colour({3 / 255.0, 29 / 255.0, 0.4, 1}));
}

// llvmpipe often happens to give zero by itself, so the text is checked as well as the picture.
TEST_F(Shadertoy, VariablesStartAtZero) {
  const std::string before =
      "#define V vec2\n#define TWICE for (int n; n < 2; n++)\nstruct S { float f; int i[2]; } "
      "kept;\n"
      "float all[3]; uniform float given;\nvoid add(out V v, float by) { v += by; }\n";
  const std::string code = image_tab(
      "V a, b = V(1), c; S s; float some[2][2]; add(b, .25); TWICE o.z += .25;"
      "o.xy += a + b + c + s.f + kept.f + all[1] + some[1][1];",
      before);
  EXPECT_THAT(glsl::zeroed(glsl::source_of(code, "")).text(),
              AllOf(HasSubstr("for (int n = int(0);"), HasSubstr("{ float f; int i[2]; }"),
                    HasSubstr("kept = pf_zeroS;"), HasSubstr("all[pf_i0] = float(0);"),
                    HasSubstr("uniform float given;"), HasSubstr("{ v = V(0); v +="),
                    HasSubstr("V a = V(0), b = V(1), c = V(0); S s = pf_zeroS;"),
                    HasSubstr("some[pf_i0][pf_i1] = float(0);")));
  write("zero.glsl", code);
  EXPECT_THAT(pixel_at(render({"zero.glsl"}, flat({0, 0, 0, 1})), 0, 0),
              is_colour({0.25, 0.25, 0.5, 1}));
}

TEST_F(Shadertoy, TextMeansWhatItDoesInWebGl) {
  write(
      "web.glsl",
      image_tab(
          "float sample = fma(1., 1., 1.), buffer = iGlobalTime; o = vec4(sample, buffer, ES, 1);",
          "float fma(float a, float b, float c) { return .2; }\n#if defined GL_ES && __VERSION__ "
          "== 300\n#define ES 1\n#endif\n"));
  EXPECT_THAT(pixel_at(render({"web.glsl"}, flat({0, 0, 0, 1}), {.time = 0.6}), 0, 0),
              is_colour({0.2, 0.6, 1, 1}));
}

TEST_F(Shadertoy, ChannelsTakeFilesLabelsAndStandIns) {
  write("second.glsl", image_tab("o = texture(iChannel1, p / iResolution.xy);"));
  save("blue.png", flat({0, 0, 1, 1}));
  const Image source = scene(kOpaque);
  EXPECT_THAT(pixel_at(render({"second.glsl:iChannel1=blue.png"}, source), 2, 2),
              is_colour({0, 0, 1, 1}));
  EXPECT_EQ(largest_difference(render({"invert", "second.glsl:iChannel1=@source"}, source), source),
            0);
  EXPECT_THAT(error_of([&] { render({"second.glsl"}, source); }), HasSubstr("it needs iChannel1="));
  // Shaders rely on green being red from 37 across and, the picture being upright, 239 up.
  write("layers.glsl", image_tab("o = vec4(texture(iChannel1, p / 256.).r, texture(iChannel1, (p + "
                                 "vec2(37, 239)) / 256.).g, iChannelResolution[1].x / 1024., 1);"));
  const Image layers = render({"layers.glsl:stock1=noise"}, source);
  std::set<double> levels;
  for (int x = 0; x < 16; ++x) {
    const double red = *levels.insert(pixel_at(layers, x, 3)[0]).first;
    EXPECT_THAT(pixel_at(layers, x, 3), is_colour({red, red, 0.25, 1}));
  }
  EXPECT_GT(levels.size(), 12);
}

TEST_F(Shadertoy, AnExportsSamplerSettingsHold) {
  const auto run = [&](const std::string& sampler, const std::string& read) {
    write("toy.json",
          json_of(
              {json_pass("image", image_tab("o = " + read + ";"),
                         R"({"channel": 2, "type": "texture", "filepath": "/a.jpg", "sampler": {)" +
                             sampler + "}}")}));
    const Image corners = paint({.size = {2, 2}}, [](int x, int y) {
      return Rgba{1.0 * x, 1.0 * y, 0, 1};
    });
    return pixel_at(render({"toy.json"}, corners), 0, 0);
  };
  EXPECT_THAT(run(R"("vflip": "true", "filter": "linear")", "texture(iChannel2, vec2(.4, .1))"),
              is_colour({0.3, 1, 0, 1}));
  EXPECT_THAT(run(R"("vflip": "false", "filter": "nearest")", "texture(iChannel2, vec2(1.4, .1))"),
              is_colour({1, 0, 0, 1}));
  EXPECT_THAT(run(R"("wrap": "repeat", "filter": "nearest")", "texture(iChannel2, vec2(1.4, .1))"),
              is_colour({0, 1, 0, 1}));
  EXPECT_THAT(run(R"("filter": "mipmap")", "textureLod(iChannel2, vec2(0), 1.)"),
              is_colour({0.5, 0.5, 0, 1}));
}

TEST_F(Shadertoy, BuffersSeeThisFrameOrTheLastAndEachFileStartsAfresh) {
  const std::string fetch = "vec4 at(sampler2D s) { return texelFetch(s, ivec2(0), 0); }";
  write(
      "toy.json",
      json_of(
          {json_pass("image", image_tab("o = vec4(at(iChannel0).xy, at(iChannel1).w, 0) / 255.;"),
                     json_buffer(0, 257) + "," + json_buffer(1, 258)),
           json_pass("common", fetch),
           json_pass("buffer", image_tab("o = vec4(at(iChannel0).x + 10., at(iChannel1).w, 0, 0);"),
                     json_buffer(0, 257) + "," + json_buffer(1, 258), 257),
           json_pass("buffer", image_tab("o.w = at(iChannel3).x * 2.;"), json_buffer(3, 257),
                     258)}));
  save("in/a.png", flat({0, 0, 0, 1}));
  save("in/b.png", flat({0, 0, 0, 1}));
  succeed("postfx apply in -o out/ -p toy.json --warmup 3");
  for (const char* file : {"out/a.png", "out/b.png"})
    EXPECT_THAT(pixel_at(load(file), 5, 5), is_colour({40 / 255.0, 60 / 255.0, 80 / 255.0, 1}));
}

TEST_F(Shadertoy, ErrorsNameTheTabAndItsLine) {
  const auto error = [&](const std::string& text) {
    write("toy.json", text);
    return error_of([&] { render({"toy.json"}, flat({0, 0, 0, 1})); });
  };
  EXPECT_THAT(error(json_of({json_pass("common", "\\n\\n"),
                             json_pass("image", image_tab("\\r\\no = nothing;"))})),
              HasSubstr("toy.json (Image):2: "));
  EXPECT_THAT(
      error(json_of({json_pass(
          "image", image_tab(""),
          R"({"channel": 0, "type": "cubemap", "filepath": "/media/previz/cubemap00.png"})")})),
      HasSubstr("Cube A"));
  EXPECT_THAT(error("{\"renderpass\":\n[}"), HasSubstr("toy.json:2: the JSON is broken"));
  EXPECT_THAT(error(R"({"renderpass": [{"type": "image"}]})"), HasSubstr("'code' not found"));
}

TEST_F(Shadertoy, ALoopThatTheDriverCutsShortIsNoSuccess) {
  for (const std::string ending : {"", "if (n < 1e5) discard; else o.a = 1.;"}) {
    write("long.glsl", image_tab("float n; for (int i = 0; i < 200000 + iFrame; i++) n += step(0., "
                                 "p.x); o = vec4(n / 4e5);" +
                                 ending));
    const std::string error = error_of([&] {
      EXPECT_THAT(pixel_at(render({"long.glsl"}, flat({0, 0, 0, 1})), 0, 0),
                  is_colour({0.5, 0.5, 0.5, 1}));
    });
    EXPECT_THAT(error, ::testing::AnyOf("no error", HasSubstr("65,535 rounds")));
  }
}

TEST_F(Shadertoy, APanoramaBecomesACubeMap) {
  write(
      "cube.json",
      json_of({json_pass(
          "image", image_tab("o = texture(iChannel0, p.x < 1. ? vec3(0, 1, -1) : vec3(1, 0, 0));"),
          R"({"channel": 0, "type": "cubemap", "filepath": "/a.jpg"})")}));
  save("around.png", paint({.size = {256, 128}}, [](int x, int y) {
         return Rgba{(x + 0.5) / 256, (y + 0.5) / 128, 0, 1};
       }));
  const Image result = render({"cube.json:iChannel0=around.png"}, flat({0, 0, 0, 1}));
  EXPECT_THAT(pixel_at(result, 0, 0), is_colour({0.5, 0.25, 0, 1}));
  EXPECT_THAT(pixel_at(result, 1, 0), is_colour({0.75, 0.5, 0, 1}));
}

std::string isf(const std::string& keys, const std::string& statements,
                const std::string& inputs = "") {
  return fmt::format(
      "/*{{ {} \"INPUTS\": [{} {{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}}] }}*/\nvoid "
      "main() {{ {} }}",
      keys, inputs, statements);
}

TEST_F(Isf, InputsAreParametersWithTheHostsDefaults) {
  write(
      "in.fs",
      isf("",
          "gl_FragColor = on ? vec4(level / 10., tint.g, float(filter) / 10. + at.y, 1) : vec4(1);",
          R"({"NAME": "level", "TYPE": "float", "MIN": 2, "MAX": 6}, {"NAME": "on", "TYPE": "bool"},
                        {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0.6, 0, 1]}, {"NAME": "at", "TYPE": "point2D"},
                        {"NAME": "filter", "TYPE": "long", "VALUES": [2, 8], "LABELS": ["Soft", "Hard"], "DEFAULT": 8},)"));
  const Image source = flat({0, 0, 0, 1});
  EXPECT_THAT(pixel_at(render({"in.fs"}, source), 0, 0), is_colour({0.4, 0.6, 0.8, 1}));
  EXPECT_THAT(pixel_at(render({"in.fs:6:tint=#00ff00:filter=2:at=0,0.2"}, source), 0, 0),
              is_colour({0.6, 1, 0.4, 1}));
  EXPECT_THAT(error_of([&] { render({"in.fs:7"}, source); }), HasSubstr("from 2 to 6"));
  EXPECT_THAT(error_of([&] { render({"in.fs:filter=3"}, source); }), HasSubstr("one of 2, 8"));
  EXPECT_THAT(succeed("postfx help in.fs"), HasSubstr("2 = Soft, 8 = Hard"));
}

TEST_F(Isf, PassesHaveTheirOwnSizesAndFormats) {
  write(
      "passes.fs",
      isf(R"json("PASSES": [{"TARGET": "wide", "FLOAT": true, "WIDTH": "$WIDTH / $parts"}, {"TARGET": "bytes", "HEIGHT": 1}, {}],)json",
          "gl_FragColor = PASSINDEX < 2 ? vec4(RENDERSIZE.x) : vec4(IMG_THIS_PIXEL(wide).r, "
          "IMG_THIS_PIXEL(bytes).r, IMG_SIZE(bytes).y * 3., 10) / 10.;",
          R"({"NAME": "parts", "TYPE": "float", "DEFAULT": 3},)"));
  EXPECT_THAT(pixel_at(render({"passes.fs"}, flat({0, 0, 0, 1})), 0, 0),
              is_colour({0.5, 0.1, 0.3, 1}));
}

TEST_F(Isf, OnlyPersistentBuffersLastInBothVersions) {
  save("in.png", flat({0, 0, 0, 1}));
  for (const auto& [keys, level] :
       {std::pair{R"("PASSES": [{"TARGET": "sum", "PERSISTENT": true}],)", 0.6},
        {R"("PERSISTENT_BUFFERS": ["sum"], "PASSES": [{"TARGET": "sum"}],)", 0.6},
        {R"("PASSES": [{"TARGET": "sum"}],)", 0.2}}) {
    write("sum.fs",
          isf(keys, "gl_FragColor = IMG_NORM_PIXEL(sum, vv_FragNormCoord) + vec4(.2, 0, 0, 1);"));
    succeed("postfx apply in.png -o out.png -p sum.fs --warmup 2");
    EXPECT_THAT(pixel_at(load("out.png"), 0, 0), is_colour({level, 0, 0, 1})) << keys;
  }
}

TEST_F(Isf, ImportsAndAVertexShaderComeFromBesideIt) {
  const Image picture = scene(kOpaque);
  save("fx/photo.png", picture.copy());
  write("fx/mirror.fs",
        "varying vec2 mirrored;" + isf(R"("IMPORTED": {"photo": {"PATH": "photo.png"}},)",
                                       "gl_FragColor = IMG_NORM_PIXEL(photo, mirrored);"));
  write("fx/mirror.vs",
        "varying vec2 mirrored;\nvoid main() { isf_vertShaderInit(); mirrored = vec2(1. - "
        "isf_FragNormCoord.x, isf_FragNormCoord.y); }");
  EXPECT_EQ(
      largest_difference(render({"fx/mirror.fs"}, flat({0, 0, 0, 1})), render({"flip"}, picture)),
      0);
  write("fx/mirror.vs", "\nvoid main() { nothing; }");
  EXPECT_THAT(error_of([&] { render({"fx/mirror.fs"}, picture); }), HasSubstr("fx/mirror.vs:2: "));
}

TEST_F(Isf, AlphaMovesWithThePictureAndIsNeverFilled) {
  const Image source = noise(kCutOut);
  write("mirror.fs", isf("",
                         "gl_FragColor = IMG_PIXEL(inputImage, vec2(RENDERSIZE.x - gl_FragCoord.x, "
                         "gl_FragCoord.y));"));
  EXPECT_EQ(largest_difference(render({"mirror.fs"}, source), render({"flip"}, source)), 0);
  write("careless.fs", isf("", "gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).rgb, 1);"));
  EXPECT_EQ(largest_difference(render({"careless.fs"}, source), source), 0);
  EXPECT_EQ(pixel_at(render({"careless.fs:output_alpha=shader"}, source), 1, 1)[3], 1);
  write("key.fs", isf("", "gl_FragColor = vec4(.4);"));
  EXPECT_THAT(pixel_at(render({"key.fs"}, flat({0, 0, 0, 1})), 1, 1),
              is_colour({0.4, 0.4, 0.4, 0.4}));
}

TEST_F(Isf, MistakesInTheHeaderAreNamed) {
  const auto error = [&](const std::string& text) {
    write("bad.fs", text);
    return error_of([&] { render({"bad.fs"}, flat({0, 0, 0, 1})); });
  };
  EXPECT_THAT(error("\n" + isf("\n\"A\" 1,", "")), HasSubstr("bad.fs:3: the JSON is broken"));
  EXPECT_THAT(error(isf("", "", R"({"NAME": "a; b", "TYPE": "float"},)")),
              HasSubstr("must be a GLSL name"));
  EXPECT_THAT(error(isf("", "", R"({"NAME": "a", "TYPE": "text"},)")), HasSubstr("TYPE 'text'"));
  EXPECT_THAT(error(isf(R"("PASSES": [{"TARGET": "t", "WIDTH": "$WIDHT"}],)", "")),
              HasSubstr("unknown name 'WIDHT'"));
  EXPECT_THAT(error(isf(R"("PASSES": [{"TARGET": "t", "WIDTH": 1e12}],)", "")),
              HasSubstr("over the limit"));
  EXPECT_THAT(error(isf("", "\nnothing;")), HasSubstr("bad.fs:3: "));
}

TEST_F(Transition, GoesFromTheInputToTheOtherPicture) {
  write("wipe.glsl",
        "vec4 transition(vec2 uv) { return uv.y < progress ? getToColor(uv) : getFromColor(uv); }");
  const Image from = noise(kOpaque, 1);
  const Image to = noise(kOpaque, 2);
  save("to.png", to.copy());
  const Image expected =
      paint(kOpaque, [&](int x, int y) { return pixel_at(y >= 6 ? to : from, x, y); });
  EXPECT_EQ(
      largest_difference(render({"wipe.glsl:to=to.png:progress=t/4"}, from, {.time = 1}), expected),
      0);
  EXPECT_THAT(error_of([&] { render({"wipe.glsl"}, from); }), HasSubstr("it needs to="));
}

TEST_F(Transition, DefaultsComeFromComments) {
  write("knobs.glsl",
        "uniform float a, b; //=0.2 ; // both\nuniform vec2 c /* = vec2(.1, 0.3f) */, d /* = "
        "vec2(0.1) */;\n"
        "uniform bool on; // = 1\nuniform ivec2 n; // = ivec2(4)\nuniform float none;\nfloat early "
        "= ratio;\n"
        "vec4 transition(vec2 uv) { return vec4(a + b + none, c.y + d.y, on ? early / float(n.y) : "
        "0., 1); }");
  EXPECT_THAT(pixel_at(render({"knobs.glsl:@source"}, flat({0, 0, 0, 1})), 0, 0),
              is_colour({0.4, 0.4, 0.5, 1}));
  EXPECT_THAT(pixel_at(render({"knobs.glsl:@source:a=0.6:on=false"}, flat({0, 0, 0, 1})), 0, 0),
              is_colour({0.8, 0.4, 0, 1}));
  write("bad.glsl",
        "\nuniform vec3 v; // = vec2(1, 2)\nvec4 transition(vec2 uv) { return v.xyzz; }");
  EXPECT_THAT(error_of([&] {
                render({"bad.glsl:@source"}, flat({0, 0, 0, 1}));
              }),
              HasSubstr("bad.glsl:2: the default of v"));
}

TEST_F(Transition, APictureOfAnotherShapeIsFitted) {
  write("to.glsl", "vec4 transition(vec2 uv) { return getToColor(uv); }");
  save("tall.png", paint({.size = {16, 16}}, [](int, int y) { return Rgba{y / 15.0, 1, 0, 1}; }));
  const Image source = flat({0, 0, 0, 1});
  EXPECT_THAT(pixel_at(render({"to.glsl:tall.png"}, source), 0, 0), is_colour({4 / 15.0, 1, 0, 1}));
  EXPECT_THAT(pixel_at(render({"to.glsl:tall.png:to_fit=stretch"}, source), 0, 0),
              is_colour({0.5 / 15, 1, 0, 1}));
  const Image contained = render({"to.glsl:tall.png:to_fit=contain"}, source);
  EXPECT_THAT(pixel_at(contained, 3, 0), is_colour({0, 0, 0, 1}));
  EXPECT_THAT(pixel_at(contained, 4, 0), is_colour({0.5 / 15, 1, 0, 1}));
}

TEST_F(Transition, OneThatWritesOpaquePixelsStillDissolvesAlpha) {
  write("solid.glsl", "vec4 transition(vec2 uv) { return vec4(1); }");
  save("to.png", flat({0, 0, 0, 1}));
  EXPECT_THAT(pixel_at(render({"solid.glsl:to.png:0.25"}, flat({0, 0, 0, 0.2}, kCutOut)), 0, 0),
              is_colour({1, 1, 1, 0.4}));
}

using Corpus = InFolder;

TEST_F(Corpus, SortsShadersWithReasons) {
  write("all/deep/fade.glsl", "vec4 transition(vec2 uv) { return getToColor(uv) * progress; }");
  write("all/black.glsl", image_tab("o = vec4(0);"));
  write("all/broken.glsl", image_tab("\no = nothing;"));
  succeed(fmt::format("$PYTHON -B '{}' all --postfx '{}' --set progress=1 --results r.jsonl",
                      (source_dir() / "bench/corpus.py").string(), program().string()));
  EXPECT_THAT(
      read("r.jsonl"),
      AllOf(HasSubstr(R"("black.glsl", "verdict": "blank", "reason": "black")"),
            HasSubstr(R"("broken.glsl", "verdict": "failed")"), HasSubstr("broken.glsl:2: "),
            HasSubstr(R"("deep/fade.glsl", "verdict": "rendered")")));
}

}  // namespace
}  // namespace postfx::test
