#include "image/modules/palette.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>
#include <utility>

namespace postfx {
namespace {

using Colour = std::array<std::uint8_t, 3>;
using Pixel = std::array<std::uint8_t, 4>;

bool is_visible(const Pixel& pixel) { return pixel[3] >= 128; }

/// False, and nothing of use, if there are more than `most` colours.
bool index_exactly(std::span<const Pixel> pixels, std::size_t most, IndexedImage& out) {
  std::unordered_map<int, std::uint8_t> index_of;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (!is_visible(pixels[i])) continue;
    const auto [red, green, blue, alpha] = pixels[i];
    const auto [entry, is_new] = index_of.try_emplace(
        red << 16 | green << 8 | blue, static_cast<std::uint8_t>(out.colours.size()));
    if (is_new && out.colours.size() == most) return false;
    if (is_new) out.colours.push_back({red, green, blue});
    out.indices[i] = entry->second;
  }
  return true;
}

/// Some of the sampled colours, with the channel along which they vary most.
struct Box {
  std::span<Colour> colours;
  std::array<double, 3> mean{};
  std::size_t widest = 0;
  double error = 0;

  explicit Box(std::span<Colour> members) : colours(members) {
    for (std::size_t c = 0; c < 3; ++c) {
      double sum = 0;
      double squares = 0;
      for (const Colour& colour : colours) {
        sum += colour[c];
        squares += colour[c] * colour[c];
      }
      mean[c] = sum / static_cast<double>(colours.size());
      if (const double spread = squares - sum * mean[c]; spread > error) {
        error = spread;
        widest = c;
      }
    }
  }
};

std::vector<Colour> cut_boxes(std::span<const Pixel> pixels, std::size_t most) {
  constexpr std::size_t kSamples = 200'000;
  const auto visible = static_cast<std::size_t>(std::ranges::count_if(pixels, is_visible));
  const std::size_t step = (visible / kSamples) | 1;
  std::vector<Colour> samples;
  std::size_t seen = 0;
  for (const Pixel& pixel : pixels) {
    if (is_visible(pixel) && seen++ % step == 0) samples.push_back({pixel[0], pixel[1], pixel[2]});
  }
  std::vector<Box> boxes = {Box(samples)};
  while (boxes.size() < most) {
    Box& worst = *std::ranges::max_element(boxes, {}, &Box::error);
    if (worst.error < 0.5) break;
    const std::span<Colour> all = worst.colours;
    const auto upper = std::ranges::partition(
        all, [&](const Colour& colour) { return colour[worst.widest] < worst.mean[worst.widest]; });
    worst = Box(all.first(all.size() - upper.size()));
    boxes.emplace_back(all.last(upper.size()));
  }
  std::vector<Colour> colours(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t c = 0; c < 3; ++c)
      colours[i][c] = static_cast<std::uint8_t>(std::lround(boxes[i].mean[c]));
  }
  return colours;
}

/// Finds the nearest colour, once for each cube of 4x4x4 levels.
class Nearest {
 public:
  explicit Nearest(const std::vector<Colour>& colours) : colours_(colours), known_(1 << 18, -1) {}

  std::uint8_t operator()(const std::array<int, 3>& wanted) {
    std::int16_t& index = known_[static_cast<std::size_t>((wanted[0] / 4) << 12 |
                                                          (wanted[1] / 4) << 6 | wanted[2] / 4)];
    if (index < 0) {
      const auto distance = [&](const Colour& colour) {
        int sum = 0;
        for (std::size_t c = 0; c < 3; ++c)
          sum += (colour[c] - wanted[c]) * (colour[c] - wanted[c]);
        return sum;
      };
      index = static_cast<std::int16_t>(std::ranges::min_element(colours_, {}, distance) -
                                        colours_.begin());
    }
    return static_cast<std::uint8_t>(index);
  }

 private:
  const std::vector<Colour>& colours_;
  std::vector<std::int16_t> known_;
};

/// Floyd and Steinberg's diffusion, with errors in sixteenths of a level.
void diffuse(std::span<const Pixel> pixels, std::size_t width, IndexedImage& out) {
  Nearest nearest(out.colours);
  std::vector<std::array<int, 3>> here(width + 2);
  std::vector<std::array<int, 3>> below(width + 2);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::size_t x = i % width + 1;
    if (x == 1) here = std::exchange(below, std::vector<std::array<int, 3>>(width + 2));
    if (!is_visible(pixels[i])) continue;
    std::array<int, 3> wanted{};
    for (std::size_t c = 0; c < 3; ++c)
      wanted[c] = std::clamp(pixels[i][c] + here[x][c] / 16, 0, 255);
    out.indices[i] = nearest(wanted);
    for (std::size_t c = 0; c < 3; ++c) {
      const int error = wanted[c] - out.colours[out.indices[i]][c];
      here[x + 1][c] += 7 * error;
      below[x - 1][c] += 3 * error;
      below[x][c] += 5 * error;
      below[x + 1][c] += error;
    }
  }
}

}  // namespace

IndexedImage index_colours(const Image& image) {
  const std::span pixels(image.row<Pixel>(0), static_cast<std::size_t>(image.size().area()));
  const bool has_holes = !std::ranges::all_of(pixels, is_visible);
  const std::size_t most = has_holes ? 255 : 256;
  IndexedImage out;
  out.indices.resize(pixels.size());
  if (!index_exactly(pixels, most, out)) {
    out.colours = cut_boxes(pixels, most);
    diffuse(pixels, static_cast<std::size_t>(image.width()), out);
  }
  if (has_holes) {
    const auto hole = static_cast<std::uint8_t>(out.colours.size());
    out.transparent = hole;
    out.colours.push_back({0, 0, 0});
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      if (!is_visible(pixels[i])) out.indices[i] = hole;
    }
  }
  return out;
}

}  // namespace postfx
