#include "import/shadertoy/font.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace postfx::shadertoy {
namespace {

constexpr int kCell = 64;

/// From the space on. Strokes are parted by blanks, and run through points of two digits: x from 0
/// to 4, and y from 0 to 8, with the baseline at 2 and small letters up to 6.
// clang-format off
constexpr std::array<std::string_view, 95> kGlyphs = {
    "", "2824 2222", "1816 3836", "1218 3238 0444 0646", "473818070615354443321203 2921",
    "0248 0717 3343", "4206071828373604031222 2244", "2826", "38272332", "18272312",
    "2723 0644 0446", "2723 0545", "232211", "1535", "2222", "0248",
    "120307183847433212 1436", "172822 1232", "07183847460242", "07183847463525 354443321203", "32380444",
    "480805354443321203", "38180703123243443505", "084812", "150607183847463515040312324344 4435", "12324347381807061545",
    "2525 2222", "2525 232211", "470543", "0646 0444", "074503",
    "07183847462524 2222", "32120307183847442414162646 3634", "022842 1434", "02083847463505 3544433202", "4738180703123243",
    "02083847433202", "48080242 0535", "480802 0535", "47381807031232434525", "0208 4248 0545",
    "1838 2822 1232", "284843321203", "0208 4804 1542", "080242", "0208254842",
    "02084248", "120307183847433212", "02083847463505", "120307183847433212 2441", "02083847463505 2542",
    "473818070615354443321203", "0848 2822", "080312324348", "082248", "0812253248",
    "0248 0842", "082548 2522", "08480242", "38181232", "0842",
    "18383212", "062846", "0141", "1827", "16364542 441403123243",
    "0802 0636454332 3202", "4616050312 1242", "4842 461605031242", "044445361605031242", "48382722 0646",
    "4616050312 1242 46413010", "0802 06364542", "162622 1242 2828", "1636312010 3838", "0802 3603 1442",
    "0818132242", "0206364542 2622", "0206364542", "120305163645433212", "0006364543 433202",
    "4046160503 031242", "1216 15263646", "46160514344332 3202", "18132242 0646", "0603124246",
    "062246", "0612243246", "0246 0642", "0622 461000", "06460242",
    "38272615242332", "2821", "18272635242312", "05163445"};
// clang-format on

constexpr std::string_view kBox = "0208484202";

}  // namespace

Texel font_texel(int x, int y, int /*z*/) {
  constexpr double kStep = 0.085;  // of the glyphs' grid, in cells
  constexpr double kHalfStroke = 0.036;
  const auto index = static_cast<std::size_t>(y / kCell * 16 + x / kCell - ' ');
  const std::string_view strokes = index < kGlyphs.size() ? kGlyphs.at(index) : kBox;
  const double across = 2 + ((x % kCell + 0.5) / kCell - 0.5) / kStep;
  const double up = 5 - ((y % kCell + 0.5) / kCell - 0.5) / kStep;
  double away_x = 0;
  double away_y = 12;
  for (std::size_t i = 0; i + 3 < strokes.size(); i += strokes[i + 2] == ' ' ? 3 : 2) {
    if (strokes[i + 2] == ' ') continue;
    const double from_x = across - (strokes[i] - '0');
    const double from_y = up - (strokes[i + 1] - '0');
    const double run = strokes[i + 2] - strokes[i];
    const double rise = strokes[i + 3] - strokes[i + 1];
    const double along =
        std::clamp((from_x * run + from_y * rise) / (run * run + rise * rise + 1e-9), 0.0, 1.0);
    const double dx = from_x - along * run;
    const double dy = from_y - along * rise;
    if (dx * dx + dy * dy >= away_x * away_x + away_y * away_y) continue;
    away_x = dx;
    away_y = dy;
  }
  const double length = std::sqrt(away_x * away_x + away_y * away_y) + 1e-9;
  const double distance = length * kStep - kHalfStroke;
  return {0.5 - distance * kCell, 0.5 + 0.5 * away_x / length, 0.5 - 0.5 * away_y / length,
          0.5 + distance};
}

}  // namespace postfx::shadertoy
