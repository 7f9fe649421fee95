// Jitter, TouchDesigner and plain GLSL, which share lib/import/stages.

#include <fmt/format.h>

#include <cmath>

#include "render/rendering.h"

namespace postfx::test {
namespace {

using ::testing::DoubleNear;

constexpr Size kFrameSize{48, 32};

auto is_colour(double red, double green, double blue, double alpha = 1) {
  const double level = 1.001 / 255;
  return ElementsAre(DoubleNear(red, level), DoubleNear(green, level), DoubleNear(blue, level),
                     DoubleNear(alpha, level));
}

/// The share of the frame.
double share_drawn(const Image& image) {
  double sum = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) sum += pixel_at(image, x, y)[3];
  }
  return sum / image.width() / image.height();
}

class Hosts : public Rendering {
 public:
  Image show(const std::string& name, const std::string& text, const std::string& values = "",
             const Settings& settings = {}) {
    write(name, text);
    return render({name + values}, source, settings);
  }

  Rgba centre(const std::string& name, const std::string& text, const std::string& values = "",
              const Settings& settings = {}) {
    return pixel_at(show(name, text, values, settings), kFrameSize.width / 2,
                    kFrameSize.height / 2);
  }

  std::string error(const std::string& name, const std::string& text) {
    return error_of([&] { show(name, text); });
  }

  [[nodiscard]] bool copies(const Image& result) const {
    return largest_difference(result, source) < 1.001;
  }

  Image source = scene({.size = kFrameSize});
};

std::string jxs_program(const std::string& type, const std::string& code,
                        const std::string& attributes = "") {
  return fmt::format("<program name=\"{0}\" type=\"{0}\" {2}><![CDATA[\n{1}\n]]></program>\n", type,
                     code, attributes);
}

std::string jxs(const std::string& params, const std::string& programs) {
  return "<jittershader>" + params + "<language name=\"glsl\" version=\"1.0\">\n" + programs +
         "</language></jittershader>";
}

const std::string kStock = R"(<program name="vp" type="vertex" source="sh.passthrudim.vp.glsl"/>)";

using Jxs = Hosts;

TEST_F(Jxs, PicturesRunDownInPixelsAndTargetsRunUp) {
  EXPECT_TRUE(copies(show(
      "a.jxs",
      jxs("", kStock +
                  jxs_program("fragment",
                              "uniform sampler2DRect tex0; varying vec2 texcoord0;"
                              "void main() { gl_FragColor = texture2DRect(tex0, texcoord0); }")))));
  const Image where =
      show("a.jxs", jxs("", kStock + jxs_program("fragment",
                                                 "varying vec2 texcoord0, texdim0;"
                                                 "void main() { gl_FragColor = vec4(texcoord0 / "
                                                 "texdim0, gl_FragCoord.y / 32.0, 1); }")));
  EXPECT_THAT(pixel_at(where, 0, 0), is_colour(0.5 / 48, 0.5 / 32, 31.5 / 32));
}

TEST_F(Jxs, ParamsHaveDefaultsThatFillArraysAndStatesAreSupplied) {
  const std::string text = jxs(
      R"(<param name="scale" type="float" default="0.5"/><param name="pair" type="vec2" default="0, 0, 0.25 1."/>
                                  <param name="now" type="float" state="TIME"/>)",
      kStock + jxs_program("fragment",
                           "uniform float scale, now; uniform vec2 pair[2];"
                           "void main() { gl_FragColor = vec4(scale, pair[1].x, now, 1); }"));
  EXPECT_THAT(centre("a.jxs", text, "", {.time = 0.75}), is_colour(0.5, 0.25, 0.75));
  EXPECT_THAT(centre("a.jxs", text, ":scale=0.2:pass.mesh=sphere:pass.scale=0.5"),
              is_colour(0.2, 0.25, 0));
}

TEST_F(Jxs, AUnitTakesItsTextureElementOrAnotherPicture) {
  save("media/red.png", paint({.size = {2, 2}}, [](int, int) { return Rgba{1, 0, 0, 1}; }));
  save("blue.png", paint({.size = {2, 2}}, [](int, int) { return Rgba{0, 0, 1, 1}; }));
  const std::string text = jxs(
      R"(<param name="other" type="int" default="1"/><texture file="red.png" unit="1" rectangle="0"/>)",
      kStock + jxs_program("fragment",
                           "uniform samplerJit1 other; varying vec2 texcoord1;"
                           "void main() { gl_FragColor = textureJit(other, texcoord1) * "
                           "step(texcoord1.x, 1.0); }"));
  EXPECT_THAT(centre("code/a.jxs", text), is_colour(1, 0, 0));
  EXPECT_THAT(centre("code/a.jxs", text, ":other=blue.png"), is_colour(0, 0, 1));
}

TEST_F(Jxs, AnOldGeometryProgramIsTranslated) {
  const std::string text = jxs(
      "",
      jxs_program("vertex",
                  "varying float red; void main() { gl_Position = gl_Vertex; gl_TexCoord[0] = "
                  "vec4(0.5); red = 1.0; }") +
          jxs_program("geometry", R"(#version 120
        #extension GL_EXT_geometry_shader4 : require
        varying in float red[]; varying out vec4 tint;
        void main() {
          int order[3] = int[3](0, 1, 2);
          for (int i = 0; i < gl_VerticesIn; ++i) {
            gl_Position = gl_PositionIn[order[i]] * vec4(0.5, 0.5, 1, 1);
            tint = vec4(red[i], gl_TexCoordIn[i][0].s, 0, 1);
            EmitVertex();
          }
        })",
                      R"(input_type="triangles" output_type="triangle_strip" vertices_out="3")") +
          jxs_program("fragment", "varying vec4 tint; void main() { gl_FragColor = tint; }"));
  EXPECT_THAT(centre("a.jxs", text), is_colour(1, 0.5, 0));
  EXPECT_EQ(share_drawn(show("a.jxs", text)), 0.25);
}

TEST_F(Jxs, TheNewestLanguageThatCompilesIsUsed) {
  const auto both = [](const std::string& modern) {
    return jxs("", jxs_program("fragment", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }") +
                       R"(</language><language name="glsl" version="1.5">)" +
                       jxs_program("fragment", "#version 330 core\nout vec4 c; void main() { c = " +
                                                   modern + "; }"));
  };
  EXPECT_THAT(centre("a.jxs", both("vec4(0, 1, 0, 1)")), is_colour(0, 1, 0));
  EXPECT_THAT(centre("a.jxs", both("broken")), is_colour(1, 0, 0));
}

TEST_F(Jxs, ErrorsNameTheDocumentsLine) {
  EXPECT_THAT(
      error("a.jxs",
            jxs("", jxs_program("fragment", "#line 70\nvoid main() { gl_FragColor = oops; }"))),
      HasSubstr("a.jxs:4: "));
  EXPECT_THAT(error("a.jxs", "<jittershader>\n<param>\n</jittershader>"),
              HasSubstr("a.jxs:3: bad XML"));
  EXPECT_THAT(
      error("a.jxs", jxs("", R"(<program type="fragment" source="no-such-program.glsl"/>)")),
      HasSubstr("a.jxs:2: cannot find 'no-such-program.glsl'"));
  EXPECT_THAT(error("a.jxs", jxs(R"(<param name="a" type="float" state="MOOD"/>)", kStock)),
              HasSubstr("a.jxs:1: the state 'MOOD' is not supported"));
}

using TouchDesigner = Hosts;

std::string top(const std::string& colour, const std::string& before = "") {
  return before + "\nout vec4 c; void main() { c = TDOutputSwizzle(" + colour + "); }";
}

TEST_F(TouchDesigner, ATopIsUprightWithItsOriginAtTheBottom) {
  EXPECT_TRUE(copies(show("a.glsl", top("texture(sTD2DInputs[0], vUV.st)"))));
  EXPECT_THAT(pixel_at(show("a.glsl", top("vec4(vUV.st, uTD2DInfos[0].res.z / 96.0, 1)")), 0, 0),
              is_colour(0.5 / 48, 31.5 / 32, 0.5));
}

TEST_F(TouchDesigner, ATopHasIncludesInputsPassesAndAClock) {
  write("util.glsl", "float twice(float x) { return 2.0 * x; }");
  save("grey.png", paint({.size = {2, 2}}, [](int, int) { return Rgba{0.2, 0.2, 0.2, 1}; }));
  const std::string text =
      top("vec4(twice(uTime), texture(sTD2DInputs[1], vUV.st).g, uTDPass == 0 ? 0.2 : "
          "texture(sTD2DInputs[0], vUV.st).b + 0.2, 1)",
          "#include \"util\"\nuniform float uTime;");
  EXPECT_THAT(centre("a.glsl", text, ":input1=grey.png:td_passes=3", {.time = 0.25}),
              is_colour(0.5, 0.2, 0.6));
}

TEST_F(TouchDesigner, ItsFunctionsFollowTheirDefinitions) {
  EXPECT_THAT(centre("a.glsl", top("vec4(TDHSVToRGB(vec3(0.25, 0.5, 0.8)), 1)")),
              is_colour(0.6, 0.8, 0.4));
  EXPECT_THAT(centre("a.glsl", top("vec4(TDRGBToHSV(vec3(0.8, 0.4, 0.6)), 1)")),
              is_colour(11.0 / 12, 0.5, 0.8));
  EXPECT_THAT(centre("a.glsl", top("vec4(TDRotateZ(radians(90.0)) * vec3(1, 0, 0), 1)")),
              is_colour(0, 1, 0));
}

TEST_F(TouchDesigner, AMaterialGetsAMeshALightAndWhite) {
  const std::string text =
      R"(uniform vec4 uDiffuseColor; in Vertex { vec3 worldSpacePos, worldSpaceNorm; flat int cameraIndex; } iVert;
    out vec4 c; void main() {
      TDPhongResult lit = TDLighting(0, iVert.worldSpacePos, normalize(iVert.worldSpaceNorm), 1.0, vec3(0), vec3(0, 0, 1), 1.0, 1.0);
      c = vec4(lit.diffuse.r * uDiffuseColor.r, uTDMats[iVert.cameraIndex].camInverse[3].z / 10.0, TD_NUM_LIGHTS, 1); })";
  const Image sphere = show("a.frag", text, ":mesh=sphere");
  EXPECT_THAT(pixel_at(sphere, 0, 0), is_colour(0, 0, 0, 0));
  EXPECT_NEAR(pixel_at(sphere, 24, 16)[1], 0.3, 0.004);
  EXPECT_EQ(pixel_at(sphere, 24, 16)[2], 1);
  EXPECT_GT(pixel_at(sphere, 28, 10)[0], pixel_at(sphere, 20, 22)[0] + 0.4);

  write("a.vert",
        "out Vertex { vec3 worldSpacePos, worldSpaceNorm; flat int cameraIndex; } oVert; void "
        "main() { vec4 p = TDDeform(0.5 * P);"
        "gl_Position = TDWorldToProj(p); oVert.worldSpacePos = p.xyz; oVert.worldSpaceNorm = "
        "TDDeformNorm(N); oVert.cameraIndex = 0; }");
  EXPECT_NEAR(share_drawn(show("a.frag", text, ":mesh=sphere:scale=2")), share_drawn(sphere),
              0.001);
}

using PlainGlsl = Hosts;

TEST_F(PlainGlsl, EachHostsCopyingShaderCopies) {
  for (const char* text :
       {"uniform sampler2D u_tex0; uniform vec2 u_resolution; void main() { gl_FragColor = "
        "texture2D(u_tex0, gl_FragCoord.xy / u_resolution); }",
        "#version 300 es\nprecision highp float; uniform sampler2D u_tex0; in vec2 v_texcoord; out "
        "vec4 c; void main() { c = texture(u_tex0, v_texcoord); }",
        "#version 110\nuniform sampler2DRect image; void main() { vec4 sample = "
        "texture2DRect(image, gl_TexCoord[0].st); gl_FragColor = sample * gl_Color; }",
        "OF_GLSL_SHADER_HEADER\nuniform sampler2D tex0; in vec2 texCoordVarying; out vec4 c; void "
        "main() { c = texture(tex0, texCoordVarying); }",
        "#version 150\nuniform sampler2D texture0; in VertexData { vec4 v_position; vec3 v_normal; "
        "vec2 v_texcoord; } inData; out vec4 c;"
        "void main() { c = texture(texture0, inData.v_texcoord); }"}) {
    EXPECT_TRUE(copies(show("a.frag", text))) << text;
  }
}

TEST_F(PlainGlsl, OpenFrameworksCountsInPixelsFromTheTop) {
  write("a.vert",
        "#version 150\nuniform mat4 modelViewProjectionMatrix; in vec4 position; in vec2 texcoord; "
        "out vec2 at;"
        "void main() { at = texcoord; gl_Position = modelViewProjectionMatrix * (position + "
        "vec4(5, 3, 0, 0)); }");
  const Image moved = show("a.frag",
                           "#version 150\nuniform sampler2DRect tex0; in vec2 at; out vec4 c; void "
                           "main() { c = texture(tex0, at); }");
  const auto [red, green, blue, alpha] = pixel_at(source, 10, 10);
  EXPECT_THAT(pixel_at(moved, 15, 13), is_colour(red, green, blue));
  EXPECT_EQ(pixel_at(moved, 15, 2)[3], 0);
}

TEST_F(PlainGlsl, AnyUniformIsAParameter) {
  const std::string text =
      "uniform float red = 0.25; // How red\nuniform mat2 turn; uniform float u_time;"
      "void main() { gl_FragColor = vec4(red, turn[1][0], u_time, 1); }";
  EXPECT_THAT(centre("a.frag", text, "", {.time = 0.5}), is_colour(0.25, 0, 0.5));
  EXPECT_THAT(centre("a.frag", text, ":1:turn=0,0,0.4,0:u_time=0.2"), is_colour(1, 0.4, 0.2));
  EXPECT_THAT(succeed("postfx help a.frag"),
              AllOf(HasSubstr("How red"), HasSubstr("turn"), HasSubstr("mesh")));
}

TEST_F(PlainGlsl, AGeometryStageAndFixedLightingWorkOnAMesh) {
  write("a.vert",
        "void main() { gl_Position = ftransform(); gl_FrontColor = gl_FrontMaterial.diffuse * "
        "gl_LightSource[0].diffuse * vec4(1, 1, 1, 0.625); }");
  write("a.geom",
        "#version 120\n#extension GL_EXT_geometry_shader4 : enable\nvoid main() { for (int i = 0; "
        "i < gl_VerticesIn; ++i) {"
        "gl_Position = gl_PositionIn[i]; gl_FrontColor = gl_FrontColorIn[i]; EmitVertex(); } }");
  const Image sheet =
      show("a.frag", "void main() { gl_FragColor = gl_Color; }", ":mesh=grid:scale=0.5");
  EXPECT_THAT(pixel_at(sheet, 24, 16), is_colour(0.8, 0.8, 0.8, 0.625));
  EXPECT_NEAR(share_drawn(sheet), 0.25 * 0.625, 0.002);
}

TEST_F(PlainGlsl, BuffersFeedBackAndPostProcessingComesLast) {
  write("a.frag", R"(uniform sampler2D u_buffer0; // 4x2
    uniform sampler2D u_doubleBuffer0, u_scene; uniform vec2 u_resolution; varying vec2 v_texcoord;
    void main() {
    #if defined( BUFFER_0 )
      gl_FragColor = vec4(u_resolution.x);
    #elif defined(DOUBLE_BUFFER_0)
      gl_FragColor = texture2D(u_doubleBuffer0, v_texcoord) + texture2D(u_buffer0, v_texcoord);
    #elif defined(POSTPROCESSING)
      gl_FragColor = texture2D(u_scene, v_texcoord).grba;
    #else
      gl_FragColor = vec4(texture2D(u_doubleBuffer0, v_texcoord).r / 20.0, 0, 0, 1);
    #endif
    })");
  save("in/a.png", source.copy());
  save("in/b.png", source.copy());
  succeed("postfx apply in -o out/ --warmup 2 -p a.frag");
  for (const char* name : {"out/a.png", "out/b.png"})
    EXPECT_THAT(pixel_at(load(name), 3, 3), is_colour(0, 0.6, 0));
}

TEST_F(PlainGlsl, KodeLifesShadertoyTemplateIsNotWrapped) {
  EXPECT_THAT(
      centre(
          "a.frag",
          "#version 150\nuniform vec2 iResolution; out vec4 c; void mainImage(out vec4 o, vec2 p) "
          "{ o = vec4(p / iResolution, 0, 1); } void main() { mainImage(c, gl_FragCoord.xy); }"),
      is_colour(24.5 / 48, 15.5 / 32, 0));
}

TEST_F(PlainGlsl, KodeLifeSeesItsLastFrame) {
  write("a.frag",
        "#version 150\nuniform sampler2D prevFrame; out vec4 c; void main() { c = "
        "texture(prevFrame, vec2(0.5)) + vec4(0.2, 0, 0, 0); }");
  succeed("postfx apply --size 4x4 -o out.png --warmup 1 -p a.frag");
  EXPECT_THAT(pixel_at(load("out.png"), 1, 1), is_colour(0.4, 0, 0));
}

TEST_F(PlainGlsl, AShadersAlphaNeitherFillsNorEmptiesAPicture) {
  source = paint({.size = kFrameSize, .alpha = true}, [](int x, int) {
    return Rgba{1, 1, 1, x < 12 ? 0.0 : 1.0};
  });
  for (const std::string body : {"gl_FragColor = vec4(1)", "gl_FragColor = vec4(1, 1, 1, 0.0)",
                                 "gl_FragColor.rgb = vec3(1)"})
    EXPECT_EQ(share_drawn(show("a.frag", "void main() { " + body + "; }")), 0.75) << body;
  const Image mirrored = show("a.frag",
                              "uniform sampler2D u_tex0; varying vec2 v_texcoord; void main() { "
                              "gl_FragColor = texture2D(u_tex0, 1.0 - v_texcoord); }");
  EXPECT_EQ(pixel_at(mirrored, 0, 0)[3], 1);
  EXPECT_EQ(pixel_at(mirrored, 47, 0)[3], 0);
}

TEST_F(PlainGlsl, WhatIsWrongOrLackingIsNamed) {
  write("part.glsl", "\nfloat f() { return oops; }");
  EXPECT_THAT(error("a.frag", "#pragma include \"part.glsl\"\nvoid main() {}"),
              HasSubstr("part.glsl:2: "));
  EXPECT_THAT(error("a.frag", "\n#include \"gone.glsl\"\nvoid main() {}"),
              AllOf(HasSubstr("a.frag:2: "), HasSubstr("gone.glsl")));
  EXPECT_THAT(error("a.frag", "#ifdef PYRAMID_0\n#endif\nvoid main() {}"),
              HasSubstr("a.frag:1: glslViewer's PYRAMID_0 pass is not supported"));
  EXPECT_THAT(
      error("a.frag", "uniform sampler3D v; void main() { gl_FragColor = texture3D(v, vec3(0)); }"),
      HasSubstr("'v' is a sampler3D"));
  EXPECT_THAT(error("a.frag", "varying float mood; void main() { gl_FragColor = vec4(mood); }"),
              HasSubstr("mood"));
  EXPECT_THAT(error("a.vert", "void main() {}"), HasSubstr("name the fragment shader"));
}

class Listings : public Rendering {
 public:
  /// On a picture whose top half is red and whose bottom half is blue.
  Image show(const std::string& pass, Size size = {160, 160}) {
    return render({(shared_data() / "../articles/listings" / pass).string()},
                  paint({.size = size}, [=](int, int y) {
                    return y < size.height / 2 ? Rgba{1, 0, 0, 1} : Rgba{0, 0, 1, 1};
                  }));
  }
};

TEST_F(Listings, CathodeHasScanlinesEightPixelsApart) {
  REQUIRE_SHARED_DATA();
  const Image result = show("kodelife-cathode.frag");
  std::array<double, 8> rows = {};
  for (int i = 0; i < 160 * 160; ++i)
    rows.at(static_cast<std::size_t>(i / 160 % 8)) += pixel_at(result, i % 160, i / 160)[1];
  EXPECT_GT(rows[3] + rows[4], 1.5 * (rows[0] + rows[7]));
  EXPECT_EQ(share_drawn(result), 1);
}

TEST_F(Listings, RepelDrawsDotsAndPushesAShapeAwayFromTheMouse) {
  REQUIRE_SHARED_DATA();
  const auto ring = [&](const std::string& mouse) {
    return show("openframeworks-repel.frag:mesh=torus:scale=0.6:draw_color=red:mouse=" + mouse,
                {400, 400});
  };
  const auto middle_row = [](const Image& image) {
    int first = -1;
    for (int x = 200; x < 400 && first < 0; ++x) first = pixel_at(image, x, 200)[3] > 0 ? x : -1;
    return first;
  };
  const Image pushed = ring("0,0");
  EXPECT_GT(middle_row(pushed), middle_row(ring("5000,0")) + 20);  // the hole grows
  for (int i = 0; i < 400 * 400; ++i)
    ASSERT_TRUE(pixel_at(pushed, i % 400, i / 400)[3] == 0 || (i % 2 == 0 && i / 400 % 4 == 0));
  EXPECT_NEAR(share_drawn(show("openframeworks-repel.frag", {400, 400})), 0.125, 0.01);
}

TEST_F(Listings, ReplicateDrawsFiveUprightCopies) {
  REQUIRE_SHARED_DATA();
  const Image result = show("replicate.jxs:mesh=sphere:distance=16:scale=1.6");
  for (const auto& [x, y] : {std::pair{80, 80}, {40, 40}, {120, 40}, {40, 120}, {120, 120}}) {
    EXPECT_THAT(pixel_at(result, x, y - 8), is_colour(1, 0, 0));
    EXPECT_THAT(pixel_at(result, x, y + 8), is_colour(0, 0, 1));
  }
  EXPECT_EQ(pixel_at(result, 80, 30)[3], 0);
}

TEST_F(Listings, ExplodeInflatesASmoothMeshAndPartsAFlatOne) {
  REQUIRE_SHARED_DATA();
  EXPECT_NEAR(share_drawn(show("explode.jxs:0.1:mesh=sphere")),
              share_drawn(show("explode.jxs:mesh=sphere:scale=1.1")), 0.001);
  // Seen along an edge, a cube's faces part to either side of it.
  EXPECT_EQ(pixel_at(show("explode.jxs:mesh=cube:rotate=0,45,0"), 80, 80)[3], 1);
  EXPECT_EQ(pixel_at(show("explode.jxs:0.3:mesh=cube:rotate=0,45,0"), 80, 80)[3], 0);
}

TEST_F(Listings, SpritesPutAnUprightPictureOnEachVertex) {
  REQUIRE_SHARED_DATA();
  const Image result = show("sprites.jxs:0.6,0.6:mesh=grid:detail=2:scale=0.5");
  EXPECT_NEAR(share_drawn(result), 9 * 0.1 * 0.1, 0.001);
  EXPECT_THAT(pixel_at(result, 40, 36), is_colour(1, 0, 0));
  EXPECT_THAT(pixel_at(result, 40, 44), is_colour(0, 0, 1));
}

TEST_F(Listings, GlassShowsThePictureThroughAMesh) {
  REQUIRE_SHARED_DATA();
  const Image result =
      show("touchdesigner-glass.frag:mesh=sphere:uDiffuseColor=black:uSpecularColor=black");
  EXPECT_GT(pixel_at(result, 80, 50)[0], 0.8);
  EXPECT_LT(pixel_at(result, 80, 50)[2], 0.2);
  EXPECT_GT(pixel_at(result, 80, 110)[2], 0.8);
  EXPECT_EQ(pixel_at(result, 2, 2)[3], 0);
}

}  // namespace
}  // namespace postfx::test
