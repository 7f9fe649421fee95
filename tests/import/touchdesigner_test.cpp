#include "import/hosts.h"

namespace postfx::test {
namespace {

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

}  // namespace
}  // namespace postfx::test
