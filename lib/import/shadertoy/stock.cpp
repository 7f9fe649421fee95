#include "import/shadertoy/stock.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numbers>

#include "import/shadertoy/font.h"

namespace postfx::shadertoy {
namespace {

using enum TextureShape;
using std::numbers::pi;

/// From 0 to 1, by SplitMix64's finaliser.
double random(int x, int y, int z) {
  auto bits = static_cast<std::uint64_t>(x + (std::int64_t{y} << 20) + (std::int64_t{z + 1} << 40));
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return static_cast<double>((bits ^ (bits >> 31)) >> 40) / (1 << 24);
}

Texel white_noise(int x, int y, int z) {
  return {random(x, y, 4 * z), random(x, y, 4 * z + 1), random(x, y, 4 * z + 2),
          random(x, y, 4 * z + 3)};
}

/// Green and alpha repeat red and blue 37 across and 17 down: shaders get two layers of 3-D noise
/// from one read.
Texel layered_noise(int x, int y, int /*z*/) {
  const Texel here = white_noise(x, y, 0);
  const Texel before = white_noise((x - 37) & 255, (y - 17) & 255, 0);
  return {here[0], before[0], here[2], before[2]};
}

/// White noise less the mean of its neighbours, which takes out the low tones.
Texel blue_noise(int x, int y, int /*z*/) {
  const auto at = [&](int dx, int dy, int z) {
    return random((x + dx) & 1023, (y + dy) & 1023, z);
  };
  Texel texel;
  for (int z = 0; z < 4; ++z) {
    const double high = at(0, 0, z) - (at(1, 0, z) + at(-1, 0, z) + at(0, 1, z) + at(0, -1, z)) / 4;
    // By the normal distribution with this variance, 1.25 / 12, which evens the levels out.
    texel.at(static_cast<std::size_t>(z)) = std::erfc(-high / std::sqrt(2 * 1.25 / 12)) / 2;
  }
  return texel;
}

Texel bayer(int x, int y, int /*z*/) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  return {rank / 63.0};
}

/// Five octaves of smooth noise, which repeat after 1 in both directions.
double mottled(double u, double v, int z) {
  double sum = 0;
  for (int cells = 4; cells <= 64; cells *= 2) {
    const int left = static_cast<int>(std::floor(u * cells));
    const int top = static_cast<int>(std::floor(v * cells));
    const auto ease = [](double t) { return t * t * (3 - 2 * t); };
    const auto row = [&](int y) {
      return std::lerp(random(left & (cells - 1), y & (cells - 1), z + cells),
                       random((left + 1) & (cells - 1), y & (cells - 1), z + cells),
                       ease(u * cells - left));
    };
    sum += std::lerp(row(top), row(top + 1), ease(v * cells - top)) * 2 / cells;
  }
  return sum;
}

Texel stone(int x, int y, int /*z*/) {
  const double level = 0.85 * mottled(x / 512.0, y / 512.0, 0) + 0.15 * random(x, y, 0);
  return {level * 1.1, level, level * 0.85, 1};
}

/// A dome around one random point in each cell of 32 pixels.
Texel pebbles(int x, int y, int /*z*/) {
  double nearest = 1;
  for (int row = y / 32 - 1; row <= y / 32 + 1; ++row) {
    for (int column = x / 32 - 1; column <= x / 32 + 1; ++column) {
      const double dx = column + random(column & 15, row & 15, 0) - x / 32.0;
      const double dy = row + random(column & 15, row & 15, 1) - y / 32.0;
      nearest = std::min(nearest, dx * dx + dy * dy);
    }
  }
  return {0.7 * (1 - std::sqrt(nearest))};
}

/// Where a texel of a cube lies on the sphere: a share of the way around, and of the way down.
std::array<double, 2> on_sphere(int x, int y, int face, int side) {
  const double s = 2 * (x + 0.5) / side - 1;
  const double t = 2 * (y + 0.5) / side - 1;
  const std::array<std::array<double, 3>, 6> directions = {
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  const auto [right, up, back] = directions.at(static_cast<std::size_t>(face));
  return {0.5 + std::atan2(right, -back) / (2 * pi),
          0.5 - std::atan2(up, std::hypot(right, back)) / pi};
}

/// Clouds over hills.
Texel sky(int x, int y, int face) {
  const auto [around, down] = on_sphere(x, y, face, 128);
  const double detail = std::lerp(0.5, mottled(around, down, 1), std::sin(down * pi));
  if (down > 0.58 - 0.2 * mottled(around, 0, 2))
    return {0.6 * detail, 0.62 * detail, 0.35 * detail, 1};
  const double haze = std::clamp(down + 3 * (detail - 0.45), 0.0, 1.0);
  return {std::lerp(0.3, 1.0, haze), std::lerp(0.5, 0.97, haze), std::lerp(0.85, 0.94, haze), 1};
}

Texel nothing(int /*x*/, int /*y*/, int /*z*/) { return {}; }

/// The first row is the spectrum, and the second the wave.
Texel silence(int /*x*/, int y, int /*z*/) { return {y * 0.5}; }

constexpr Stock kStock[] = {
    {"noise", "f735bee5", k2D, {256, 256}, 4, layered_noise},
    {"small-noise", "3083c722", k2D, {64, 64}, 4, white_noise},
    {"grey-noise", "0c7bf5fe", k2D, {256, 256}, 1, white_noise},
    {"small-grey-noise", "0a405623", k2D, {64, 64}, 1, white_noise},
    {"blue-noise", "cb49c003", k2D, {1024, 1024}, 4, blue_noise},
    {"bayer", "85a6d686", k2D, {8, 8}, 1, bayer},
    {"pebbles", "ad56fba9", k2D, {512, 512}, 1, pebbles},
    {"stone", "", k2D, {512, 512}, 4, stone},
    {"font", "08b42b43", k2D, {1024, 1024}, 4, font_texel},
    {"volume", "aea6b99d", k3D, {32, 32}, 4, white_noise},
    {"grey-volume", "27012b4e", k3D, {32, 32}, 1, white_noise},
    {"sky", "", kCube, {128, 128}, 4, sky},
    {"keyboard", "", k2D, {256, 3}, 1, nothing},
    {"silence", "", k2D, {512, 2}, 1, silence},
    {"black", "", k2D, {1, 1}, 1, nothing},
};

}  // namespace

std::shared_ptr<const Table> Stock::table(bool upright) const {
  static std::mutex mutex;
  static std::map<std::pair<const Stock*, bool>, std::shared_ptr<const Table>> made;
  // Only what the site has as a picture file can be turned over.
  const bool turned = upright && shape == k2D && !file.empty();
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Table>& entry = made[{this, turned}];
  if (!entry) {
    entry = painted_table(shape, size, layers(), channels, [&](int x, int y, int z) {
      return paint(x, turned ? size.height - 1 - y : y, z);
    });
  }
  return entry;
}

std::span<const Stock> all_stock() { return kStock; }

const Stock& stock_named(std::string_view name) {
  return *std::ranges::find(kStock, name, &Stock::name);
}

const Stock* stock_at(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  const auto* found = std::ranges::find_if(kStock, [&](const Stock& stock) {
    return !stock.file.empty() && file.starts_with(stock.file);
  });
  return found == std::end(kStock) ? nullptr : found;
}

std::shared_ptr<const Table> cube_of_panorama(const Image& panorama) {
  const auto [width, height] = panorama.size();
  const int side = std::clamp(width / 3, 1, 2048);
  return painted_table(
      kCube, {side, side}, 6, 4, [&, width = width, height = height](int x, int y, int face) {
        const auto [around, down] = on_sphere(x, y, face, side);
        const double u = around * width - 0.5 + width;
        const double v = std::clamp(down * height - 0.5, 0.0, height - 1.0);
        Texel sum{};
        for (const int row : {static_cast<int>(v), static_cast<int>(v) + 1}) {
          for (const int column : {static_cast<int>(u), static_cast<int>(u) + 1}) {
            const Texel texel = texel_at(panorama, column % width, std::min(row, height - 1));
            const double weight = (1 - std::abs(column - u)) * (1 - std::abs(row - v));
            for (std::size_t i = 0; i < sum.size(); ++i) sum.at(i) += weight * texel.at(i);
          }
        }
        return sum;
      });
}

}  // namespace postfx::shadertoy
