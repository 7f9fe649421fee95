#include <algorithm>
#include <cmath>

#include "render/formulas.h"
#include "render/rendering.h"

namespace postfx::test {
namespace {

enum class Bound {
  kOneLevel,  ///< On 99.9% of samples.
  kFiftyDb,   ///< For a wide blur, which works at reduced resolution.
};

struct Case {
  std::string name;
  Passes passes;
  Formula formula;
  Bound bound = Bound::kOneLevel;
  bool with_alpha = true;
  bool mix_linear = true;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
void PrintTo(const Case& test, std::ostream* out) { *out << test.name; }

std::vector<Case> cases() {
  using namespace formula;
  constexpr Bound kExact = Bound::kOneLevel;
  constexpr Bound kWide = Bound::kFiftyDb;
  return {
      {"brightness", {"brightness:-0.2"}, brightness(-0.2)},
      {"contrast", {"contrast:1.7"}, contrast(1.7)},
      {"saturation", {"saturation:2.5"}, saturation(2.5)},
      {"matrix_3x3", {"matrix:0,1,0,.2,.3,.4,1,0,-.5"}, matrix({0, 1, 0, .2, .3, .4, 1, 0, -.5})},
      {"matrix_3x4",
       {"matrix:-1,0,0,1,0,0,1,.1,0,1,0,0"},
       matrix({-1, 0, 0, 1, 0, 0, 1, .1, 0, 1, 0, 0})},
      {"matrix_4x4",
       {"matrix:1,0,0,.1,0,1,0,0,0,.5,.5,0,.5,0,0,.5"},
       matrix({1, 0, 0, .1, 0, 1, 0, 0, 0, .5, .5, 0, .5, 0, 0, .5})},
      {"vignette", {"vignette:0.8"}, vignette(0.8)},
      {"blur_slight", {"blur:0.4"}, blur(0.4)},
      {"blur_widest_at_full_size", {"blur:3.9"}, blur(3.9)},
      {"blur_encoded", {"blur:2"}, blur(2, false), kExact, true, false},
      {"blur_4", {"blur:4"}, blur(4), kWide},
      {"blur_8", {"blur:8"}, blur(8), kWide},
      {"blur_37", {"blur:37"}, blur(37), kWide},
      {"blur_500", {"blur:500"}, blur(500), kWide, false},
      {"box_blur", {"box-blur:3"}, box_blur(3, 1)},
      {"box_blur_sliding", {"box-blur:40"}, box_blur(40, 1)},
      {"box_blur_nine_taps", {"box-blur:spacing=6"}, box_blur(1, 6)},
      {"box_blur_many_spaced_taps", {"box-blur:10:3"}, box_blur(10, 3)},
      {"bloom_narrow", {"bloom:0.5:2:1.5"}, bloom(0.5, 2, 1.5, 1)},
      {"bloom", {"bloom"}, bloom(0.6, 16, 1, 1), kWide},
      {"bloom_levels", {"bloom:0.4:3:2:4"}, bloom(0.4, 3, 2, 4), kWide},
      {"sobel", {"sobel"}, sobel()},
      {"sobel_threshold", {"sobel:0.3:#ff8000"}, sobel(0.3, {1, 128 / 255.0, 0})},
      {"outline", {"outline"}, outline(0.25, 0.5)},
      {"cathode", {"cathode"}, cathode(4, 4), kExact, false},
      {"cathode_cell_5", {"cathode:cell=5"}, cathode(5, 5), kExact, false},
      {"cathode_cell_18", {"cathode:cell=18"}, cathode(18, 18), kExact, false},
      {"cathode_zoom_2", {"cathode:zoom=2"}, cathode(1, 2), kExact, false},
      {"cathode_cell_and_zoom", {"cathode:4:6"}, cathode(4, 6), kExact, false},
      {"cathode_phosphors",
       {"cathode:spread=.4:shape=1.5,1:exponent=2:gain=.8"},
       cathode(4, 4, {0.4, 1.5, 1, 2, 0.8}),
       kExact,
       false},
      {"nothing_is_clamped_between",
       {"contrast:4", "blur:1", "contrast:0.25"},
       chain({contrast(4), blur(1), contrast(0.25)})},
      {"long_chain",
       {"contrast:1.2", "bloom", "vignette", "blur:1", "cathode"},
       chain({contrast(1.2), bloom(0.6, 16, 1, 1), vignette(0.5), blur(1), cathode(4, 4)}),
       kWide,
       false},
  };
}

/// Colour counts as much as it shows: under almost no alpha, it is the ratio of two tiny numbers.
void expect_within(const Image& actual, const Field& expected, Bound bound) {
  ASSERT_EQ(actual.size(), expected.size());
  double squares = 0;
  double past_a_level = 0;
  for (int y = 0; y < actual.height(); ++y) {
    for (int x = 0; x < actual.width(); ++x) {
      const Rgba& wanted = expected.at(x, y);
      const Rgba got = pixel_at(actual, x, y);
      for (std::size_t c = 0; c < 4; ++c) {
        const double error =
            (got[c] - std::clamp(wanted[c], 0.0, 1.0)) * (c < 3 ? std::min(wanted[3], 1.0) : 1);
        squares += error * error;
        past_a_level += std::abs(error) > 1 / 255.0 ? 1 : 0;
      }
    }
  }
  const auto samples = static_cast<double>(actual.size().area() * actual.description().channels());
  if (bound == Bound::kOneLevel) {
    EXPECT_LE(past_a_level / samples, 0.001);
  } else {
    EXPECT_GE(-10 * std::log10(squares / samples), 50);
  }
}

class Effects : public Rendering, public ::testing::WithParamInterface<Case> {
 protected:
  void check(const Image& source) {
    const Case& test = GetParam();
    SCOPED_TRACE(::testing::Message() << source.width() << "x" << source.height());
    expect_within(render(test.passes, source, {.mix_linear = test.mix_linear}),
                  test.formula(Field(source)), test.bound);
  }
};

TEST_P(Effects, AgreeWithTheirFormulas) {
  const bool slow_formula = GetParam().name == "blur_500";
  for (const Size size :
       {Size{1, 1}, Size{1, 9}, Size{37, 23}, slow_formula ? Size{401, 203} : Size{1201, 703}}) {
    check(scene({.size = size}));
  }
  check(scene({.size = {131, 77}, .depth = Depth::kUint16, .alpha = GetParam().with_alpha}));
}

TEST_P(Effects, AgreeFusedAndUnfused) {
  const Image source = scene({.size = {131, 77}, .alpha = true});
  const auto run = [&](bool fuse) {
    return render(GetParam().passes, source, {fuse, GetParam().mix_linear});
  };
  EXPECT_LE(largest_difference(run(true), run(false)), 1.001);  // a rounding may fall the other way
}

INSTANTIATE_TEST_SUITE_P(, Effects, ::testing::ValuesIn(cases()),
                         ::testing::PrintToStringParamName());

TEST_F(Rendering, WideBlursHoldFiftyDbOnPhotographs) {
  REQUIRE_SHARED_DATA();
  for (const char* name : {"kodim05.png", "kodim08.png", "kodim20.png"}) {
    const Image photo = load(shared_data() / "photos/kodak" / name);
    for (const int sigma : {4, 8, 16}) {
      expect_within(render({"blur:" + std::to_string(sigma)}, photo),
                    formula::blur(sigma)(Field(photo)), Bound::kFiftyDb);
    }
  }
}

}  // namespace
}  // namespace postfx::test
