#include <fmt/format.h>

#include "import/hosts.h"

namespace postfx::test {
namespace {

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

}  // namespace
}  // namespace postfx::test
