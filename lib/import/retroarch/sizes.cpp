#include "import/retroarch/sizes.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace postfx::retroarch {
namespace {

// Scanlines and masks need about four pixels for each of the source's, and were tuned on screens
// of about a thousand lines.
constexpr int kLeastZoom = 4;
constexpr int kMostZoom = 8;
constexpr int kScreenLines = 960;
constexpr int kLongestViewport = 8192;

constexpr float kLongestSide = 1 << 24;  // past any device, and within an int

constexpr int kLeastPaddedInput = 256;
constexpr int kMostPaddedInput = 1024;
constexpr int kMostPaddedPass = 4096;

int power_of_two(int least) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(least)));
}

/// A mesh has room for two scales of coordinates: those of the pass's input and of the preset's.
bool can_be_padded(const Chain& chain) {
  for (std::size_t pass = 0; pass < chain.links.size(); ++pass) {
    const Link& link = chain.links[pass];
    if (link.shader.language != Language::kGlsl) return false;
    for (const auto& [name, origin] : link.coordinates) {
      if (origin.kind != Origin::Kind::kHistory && origin != input_of(pass)) return false;
    }
    if (link.textures.contains("FeedbackTexture")) return false;
  }
  return true;
}

}  // namespace

std::vector<Size> pass_sizes(const Chain& chain, Size input, Size viewport) {
  std::vector<Size> sizes;
  for (const Link& link : chain.links) {
    const Scale usual{&link == &chain.links.back() ? Scale::Of::kViewport : Scale::Of::kSource};
    const auto [x, y] = link.settings.scale.value_or(std::array{usual, usual});
    const std::array<Size, 4> bases = {
        sizes.empty() ? input : sizes.back(), viewport, {1, 1}, input};
    const auto side = [&](const Scale& scale, int Size::*which) {
      const float length = static_cast<float>(bases.at(static_cast<std::size_t>(scale.of)).*which) *
                           static_cast<float>(scale.factor);
      // RetroArch's driver for .glsl rounds down, and those for .slang to the nearest.
      const bool rounds = link.shader.language == Language::kSlang;
      return static_cast<int>(std::clamp(rounds ? std::round(length) : length, 1.0F, kLongestSide));
    };
    sizes.push_back({side(x, &Size::width), side(y, &Size::height)});
  }
  return sizes;
}

Padding padding_for(const Chain& chain, Size input, Size viewport) {
  Padding none{input, pass_sizes(chain, input, viewport)};
  const int side = power_of_two(std::max({input.width, input.height, kLeastPaddedInput}));
  if (side > kMostPaddedInput || !can_be_padded(chain)) return none;
  Padding padding{{side, side}, pass_sizes(chain, {side, side}, viewport)};
  padding.passes.pop_back();
  for (Size& size : padding.passes) {
    size = {power_of_two(size.width), power_of_two(size.height)};
    if (std::max(size.width, size.height) > kMostPaddedPass) return none;
  }
  padding.passes.push_back(none.passes.back());
  return padding;
}

Size natural_viewport(const Chain& chain, Size input) {
  const int wanted = std::clamp(ceil_div(kScreenLines, input.height), kLeastZoom, kMostZoom);
  const int zoom = std::clamp(kLongestViewport / std::max(input.width, input.height), 1, wanted);
  const Size screen{input.width * zoom, input.height * zoom};
  const Size result = pass_sizes(chain, input, screen).back();
  const Size on_another = pass_sizes(chain, input, {2 * screen.width, 2 * screen.height}).back();
  if (result != on_another) return screen;
  // The preset chooses its own size: a fixed one, such as a border's, or a multiple of the input's.
  if (result == pass_sizes(chain, {2 * input.width, 2 * input.height}, screen).back())
    return result;
  // One that stretches a single side, as NTSC filters do, leaves the other to the screen.
  const double scale = std::max(static_cast<double>(result.width) / input.width,
                                static_cast<double>(result.height) / input.height);
  const auto scaled = [&](int side) {
    return static_cast<int>(std::clamp(std::round(side * scale), 1.0, double{kLongestSide}));
  };
  return {scaled(input.width), scaled(input.height)};
}

}  // namespace postfx::retroarch
