#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "mesh/model.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

Description floats(Size size) {
  return {.size = size, .depth = Depth::kFloat, .encoding = {.linear = true}};
}

/// Red and green say where each pixel's centre is, from 0 to 1.
Image coordinates(Size size) {
  return paint(floats(size), [=](int x, int y) {
    return Rgba{(x + 0.5) / size.width, (y + 0.5) / size.height, 0, 1};
  });
}

Image white(Size size) {
  return paint(floats(size), [](int, int) { return Rgba{1, 1, 1, 1}; });
}

/// In pixels.
double covered(const Image& image) {
  double sum = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) sum += pixel_at(image, x, y)[3];
  }
  return sum;
}

/// For a lens of 45 degrees.
double focal(int shorter_side) { return shorter_side / 2.0 / std::tan(std::numbers::pi / 8); }

using Meshes = Rendering;

TEST_F(Meshes, AGridAtRestIsThePicture) {
  for (const Size size : {Size{97, 61}, Size{40, 90}, Size{1, 1}}) {
    const Image source = scene({.size = size});
    for (const char* pass : {"map:mesh=grid", "repel:strength=0", "wobble:0", "dots:1"})
      EXPECT_LE(largest_difference(render({pass}, source), source), 1.001) << pass;
  }
}

TEST_F(Meshes, RepelMovesAMarkByItsFormula) {
  const Image source = paint(floats({801, 401}), [](int x, int y) {
    const double mark = std::abs(x - 550) <= 1 && std::abs(y - 200) <= 1 ? 1 : 0;
    return Rgba{mark, 0, 0, 1};
  });
  const Image result = render({"repel"}, source);
  double weight = 0;
  double moment = 0;
  for (int x = 0; x < result.width(); ++x) {
    weight += pixel_at(result, x, 200)[0];
    moment += x * pixel_at(result, x, 200)[0];
  }
  EXPECT_NEAR(moment / weight - 550, 67.5, 0.1);
}

TEST_F(Meshes, WobbleStaysWithinItsAmountAndMovesWithTime) {
  const Image source = coordinates({200, 120});
  const Image result = render({"wobble:size=40"}, source);
  std::array<double, 2> furthest = {};
  for (int y = 12; y < 108; ++y) {
    for (int x = 22; x < 178; ++x) {
      furthest[0] = std::max(furthest[0], std::abs(pixel_at(result, x, y)[0] * 200 - x - 0.5));
      furthest[1] = std::max(furthest[1], std::abs(pixel_at(result, x, y)[1] * 120 - y - 0.5));
    }
  }
  EXPECT_NEAR(furthest[0], 15, 5);
  EXPECT_NEAR(furthest[1], 7.5, 2.5);
  EXPECT_GT(largest_difference(render({"wobble:size=40"}, source, {.time = 0.5}), result), 5);
}

TEST_F(Meshes, DotsKeepOnePixelInEachStep) {
  const Image result = render({"dots"}, white({16, 16}));
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x)
      EXPECT_EQ(pixel_at(result, x, y)[3], x % 2 == 0 && y % 4 == 0 ? 1 : 0);
  }
}

TEST_F(Meshes, ASphereIsPlacedUprightAndHasSmoothEdges) {
  const Image source = coordinates({160, 100});
  const auto disc = [](double radius, double distance) {
    return std::numbers::pi * std::pow(focal(100) * std::tan(std::asin(radius / distance)), 2);
  };
  const Image result = render({"map"}, source);
  EXPECT_NEAR(covered(result) / disc(1, 3), 1, 0.005);
  EXPECT_NEAR(covered(render({"map:scale=0.5:distance=4"}, source)) / disc(0.5, 4), 1, 0.005);
  EXPECT_LT(pixel_at(result, 60, 30)[0], 0.48);
  EXPECT_LT(pixel_at(result, 60, 30)[1], 0.45);
  EXPECT_NEAR(pixel_at(render({"map:rotate=0,t*90,0"}, source, {.time = 1}), 80, 50)[0], 0.25,
              0.005);
  const Image moved = render({"map:scale=0.2:position=0.25,0.2"}, source);
  EXPECT_EQ(pixel_at(moved, 40, 20)[3], 1);
  EXPECT_EQ(pixel_at(moved, 40, 80)[3], 0);
  int partial = 0;
  for (int i = 0; i < 160 * 100; ++i)
    partial += std::fmod(pixel_at(result, i % 160, i / 160)[3], 1) > 0 ? 1 : 0;
  EXPECT_GT(partial, 100);
}

TEST_F(Meshes, ExplodeAtSizeZeroIsMap) {
  const Image source = scene({.size = {96, 64}});
  for (const std::string mesh : {"", ":mesh=torus:rotate=50,20,0:light=1"})
    EXPECT_LE(
        largest_difference(render({"explode:0" + mesh}, source), render({"map" + mesh}, source)),
        0.001);
}

TEST_F(Meshes, GeometryStagesCoverWhatTheyShould) {
  const Image source = white({200, 200});
  const auto area = [&](const std::string& pass) { return covered(render({pass}, source)); };
  EXPECT_NEAR(area("replicate:distance=9") / area("map:distance=9"), 5, 0.02);
  // A sphere of radius 0.5, inflated by 20 pixels' worth.
  EXPECT_NEAR(area("explode:20:normals=vertex:scale=0.5") /
                  area(fmt::format("map:scale={}", 0.5 + 20 * 3 / focal(200))),
              1, 0.002);
  EXPECT_GT(area("explode:30:mesh=cube:rotate=30:keep=true:scale=0.5"),
            area("explode:30:mesh=cube:rotate=30:scale=0.5") + 100);
  EXPECT_NEAR(area("sprites:10:mesh=grid:detail=2:scale=0.5"), 9 * 100, 5);
  // Four sides and a diagonal, less their overlaps.
  EXPECT_NEAR(area("wireframe:2:mesh=grid:detail=1:scale=0.5:rotate=0,0,10"),
              2 * 100 * (4 + std::numbers::sqrt2), 20);
}

TEST_F(Meshes, GlassThatBendsNothingLeavesTheBackdropAlone) {
  const Image source = scene({.size = {96, 64}});
  EXPECT_LE(
      largest_difference(render({"glass:1:reflection=0:absorption=0:light=0"}, source), source),
      1.001);
}

TEST_F(Meshes, AGlassSphereFollowsSnellsLaw) {
  const Image result =
      render({"glass:1.5:mesh=sphere:dispersion=0.2:reflection=0:absorption=0:light=0:depth=2"},
             coordinates({301, 301}));
  for (const int offset : {20, 50, 80}) {
    // The camera is 3 radii before the centre, and the picture 2 behind.
    const auto met = [&](double index) {
      const double view = std::atan(offset / focal(301));
      const double miss = 3 * std::sin(view);
      const double leaving = view - 2 * (std::asin(miss) - std::asin(miss / index));
      // A ray passes the centre as closely on its way out as on its way in.
      return (miss / std::cos(leaving) + 2 * std::tan(leaving)) * focal(301) / 5;
    };
    EXPECT_NEAR(pixel_at(result, 150, 150 + offset)[1] * 301 - 150.5, met(1.5), 0.5) << offset;
    EXPECT_NEAR(pixel_at(result, 150 + offset, 150)[0] * 301 - 150.5, met(1.463), 0.5) << offset;
  }
}

TEST_F(Meshes, GlassAbsorbsByThicknessAndReflectsMoreAtItsRim) {
  const Image tinted =
      render({"glass:1:mesh=sphere:absorption=1:tint=0.735357:light=0"}, white({101, 101}));
  EXPECT_NEAR(pixel_at(tinted, 50, 50)[1], 0.25, 0.003);  // half is left after each radius
  const Image dark =
      render({"glass:1.5:mesh=sphere:absorption=100:tint=black:light=0"}, white({101, 101}));
  EXPECT_NEAR(pixel_at(dark, 50, 50)[1], 0.04, 0.001);
  EXPECT_GT(pixel_at(dark, 91, 50)[1], 0.15);
}

TEST_F(Meshes, AModelIsCentredAndGetsNormalsAndCoordinates) {
  write("square.obj",
        "\xEF\xBB\xBFv 10 10 5\r\nv 14 10 5\r\nv 14 14 5\r\nv 10 14 5\r\nf 1 2 3 4\r\n");
  const auto mesh = Model("square.obj", "").mesh(1, {});
  ASSERT_EQ(mesh->indices.size(), 6);
  for (const Mesh::Vertex& vertex : mesh->vertices) {
    EXPECT_NEAR(std::abs(vertex.position[0]), std::sqrt(0.5), 1e-6);
    EXPECT_THAT(vertex.normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(vertex.uv,
                ElementsAre(vertex.position[0] > 0 ? 1 : 0, vertex.position[1] > 0 ? 1 : 0));
  }
}

TEST_F(Meshes, AModelIsReadOnceForAllPictures) {
  write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Pipeline pipeline({"map:mesh=one.obj"});
  std::filesystem::remove("one.obj");
  const auto mesh_for = [&](Size size) {
    return std::get<DrawOp>(pipeline.graph({{.size = size}}).passes().back().operation)
        .draws.at(0)
        .mesh;
  };
  EXPECT_EQ(mesh_for({8, 8}), mesh_for({16, 9}));
}

TEST_F(Meshes, ABadModelGetsAClearError) {
  const auto error = [](const std::string& name, const std::string& text) {
    write(name, text);
    return error_of([&] { Pipeline({"map:mesh=" + name}); });
  };
  EXPECT_THAT(error("a.obj", ""), HasSubstr("a.obj: the file is empty"));
  EXPECT_THAT(error("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n"),
              HasSubstr("b.obj: it holds no triangles"));
  EXPECT_THAT(error("c.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
              HasSubstr("c.obj: it cannot be read as a model"));
  EXPECT_THAT(error("d.glb", "glTF, but not really one at all"),
              HasSubstr("d.glb: it cannot be read as a model"));
  EXPECT_THAT(error_of([] { Pipeline({"map:mesh=spere"}); }), HasSubstr("did you mean 'sphere'"));
}

TEST_F(Meshes, SuzanneIsTheSameInObjAndFbxAndLoadsFromGltf) {
  REQUIRE_SHARED_DATA();
  const auto area = [&](const char* name) {
    return covered(
        render({"map:mesh=" + (shared_data() / "meshes" / name).string()}, white({100, 100})));
  };
  EXPECT_NEAR(area("suzanne.fbx") / area("suzanne.obj"), 1, 0.01);
  EXPECT_NEAR(area("suzanne.glb") / area("suzanne.obj"), 1, 0.1);
}

TEST_F(Meshes, AUsersFileDrawsLikeABuiltIn) {
  const std::string header =
      "/* postfx\n[params]\nscale = { default = 1 }\n[placement]\nmesh = "
      "\"sphere\"\n[[stage]]\nname = \"paint\"\nkind = \"mesh\"\n";
  const std::string code =
      "*/\n#ifdef FRAGMENT\nvec4 paint(Vertex v) { return vec4(0.25 * scale, is_front(), "
      "v.position.z > 0.0, 1); }\n#endif\n";
  const auto centre = [&](const std::string& settings, const std::string& values = "") {
    write("own.glsl", header + settings + code);
    return pixel_at(render({"own.glsl" + values}, paint({.size = {9, 9}},
                                                        [](int, int) {
                                                          return Rgba{0, 0, 0, 1};
                                                        })),
                    4, 4);
  };
  using ::testing::DoubleNear;
  EXPECT_THAT(centre("", ":scale=2:pass.scale=0.9"), ElementsAre(DoubleNear(0.5, 0.003), 1, 1, 1));
  const Image edged = render({"own.glsl"}, paint({.size = {9, 9}}, [](int, int) {
                               return Rgba{0, 0, 0, 1};
                             }));
  for (int x = 0; x < 9; ++x) {  // straight colour does not darken at the outline
    const Rgba pixel = pixel_at(edged, x, 1);
    EXPECT_NEAR(pixel[0], pixel[3] > 0 ? 0.25 : 0, 0.003);
  }
  EXPECT_THAT(centre("cull = \"front\"\n"), ElementsAre(DoubleNear(0.25, 0.003), 0, 0, 1));
  EXPECT_THAT(centre("shows = \"farthest\"\n"), ElementsAre(DoubleNear(0.25, 0.003), 0, 0, 1));
  EXPECT_THAT(centre("blend = \"add\"\n"), ElementsAre(DoubleNear(0.5, 0.003), 1, 1, 1));
  EXPECT_THAT(error_of([&] { centre("vertex = \"bend\"\n"); }),
              HasSubstr("own.glsl:6: the code must define Vertex bend(Vertex)"));
  EXPECT_THAT(error_of([&] { centre("cull = \"rear\"\n"); }), HasSubstr("'cull' cannot be 'rear'"));
}

}  // namespace
}  // namespace postfx::test
