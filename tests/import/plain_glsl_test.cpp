#include "import/hosts.h"

namespace postfx::test {
namespace {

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

}  // namespace
}  // namespace postfx::test
