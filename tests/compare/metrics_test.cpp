// The metrics against published values and an independent implementation.

#include "base/text.h"
#include "compare/compare.h"
#include "image/io.h"
#include "support/support.h"

namespace postfx::test {
namespace {

using Metrics = InFolder;

double score_of(const Path& first, const Path& second, Metric metric,
                std::optional<double> threshold = {}) {
  Criteria criteria;
  criteria.metric = metric;
  criteria.threshold = threshold;
  return compare(read_picture(first), read_picture(second), criteria)
      .measures.value()
      .score.value();
}

TEST_F(Metrics, PixelmatchGivesThePublishedCounts) {
  REQUIRE_SHARED_DATA();
  const Path folder = shared_data() / "compare/pixelmatch";
  const std::string table = read_text_file(folder / "expected.tsv");
  const std::vector<std::string_view> lines = split(trimmed(table), '\n');
  ASSERT_EQ(lines.size(), 13);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string_view> cells = split(line, '\t');
    EXPECT_EQ(
        score_of(folder / cells[0], folder / cells[1], Metric::kPixelmatch, parse_number(cells[3])),
        parse_number(cells[6]))
        << line;
  }
}

TEST_F(Metrics, FlipGivesThePublishedMean) {
  REQUIRE_SHARED_DATA();
  const Path folder = shared_data() / "compare/flip";
  EXPECT_NEAR(score_of(folder / "tree-ref.png", folder / "tree-test.png", Metric::kFlip), 0.133285,
              0.0001);
}

TEST_F(Metrics, FlipGivesTheCheckValuesOfSimplePictures) {
  const auto flip = [](const std::function<Rgba(int, int)>& first,
                       const std::function<Rgba(int, int)>& second) {
    save("a.png", paint({.size = {32, 32}}, first));
    save("b.png", paint({.size = {32, 32}}, second));
    return score_of("a.png", "b.png", Metric::kFlip);
  };
  const auto flat = [](Rgba colour) { return [=](int, int) { return colour; }; };
  const auto white_from = [](int column) {
    return [=](int x, int) { return x >= column ? Rgba{1, 1, 1} : Rgba{}; };
  };
  EXPECT_NEAR(flip(flat({}), flat({1, 1, 1})), 0.967380, 0.0001);
  EXPECT_NEAR(flip(flat({1, 0, 0}), flat({0, 1, 0})), 0.986662, 0.0001);
  EXPECT_NEAR(flip(white_from(16), white_from(17)), 0.103446, 0.0001);
  EXPECT_NEAR(flip(flat({}),
                   [](int x, int y) {
                     return x == 16 && y == 16 ? Rgba{1, 1, 1} : Rgba{};
                   }),
              0.013976, 0.0001);
}

TEST_F(Metrics, SsimAndPsnrAgreeWithScikitImage) {
  save("a.png", scene({.size = {531, 203}}));
  succeed(
      "convert a.png -blur 0x1 PNG24:soft.png; convert a.png -quality 30 jpeg:- | convert - "
      "PNG24:coarse.png\n"
      "convert a.png -fill red -draw 'rectangle 250,60 262,70' PNG24:spot.png");
  for (const std::string other : {"soft.png", "coarse.png", "spot.png"}) {
    const std::string out = succeed("$PYTHON - a.png " + other + R"( <<'END'
import sys
from skimage import io, metrics
a, b = map(io.imread, sys.argv[1:])
print(metrics.structural_similarity(a, b, channel_axis=2, gaussian_weights=True, use_sample_covariance=False))
print(metrics.peak_signal_noise_ratio(a, b))
END)");
    const std::vector<std::string_view> theirs = split(out, '\n');
    EXPECT_NEAR(score_of("a.png", other, Metric::kSsim), parse_number(theirs.at(0)).value(),
                0.00001)
        << other;
    EXPECT_NEAR(score_of("a.png", other, Metric::kPsnr), parse_number(theirs.at(1)).value(), 1e-9)
        << other;
  }
}

}  // namespace
}  // namespace postfx::test
