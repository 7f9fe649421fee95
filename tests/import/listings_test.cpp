#include "import/hosts.h"

namespace postfx::test {
namespace {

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
