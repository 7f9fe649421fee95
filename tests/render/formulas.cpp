#include "render/formulas.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace postfx::test {

Field::Field(Size size, const std::function<Rgba(int, int)>& colour) : size_(size) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) pixels_.push_back(colour(x, y));
  }
}

Field::Field(const Image& image)
    : Field(image.size(), [&](int x, int y) { return pixel_at(image, x, y); }) {}

const Rgba& Field::at(int x, int y) const {
  const int index =
      std::clamp(y, 0, size_.height - 1) * size_.width + std::clamp(x, 0, size_.width - 1);
  return pixels_[static_cast<std::size_t>(index)];
}

namespace formula {
namespace {

/// Applies `function(value, x, y)` to red, green and blue.
Field each_channel(const Field& in, const std::function<double(double, int, int)>& function) {
  return {in.size(), [&](int x, int y) {
            const Rgba& c = in.at(x, y);
            return Rgba{function(c[0], x, y), function(c[1], x, y), function(c[2], x, y), c[3]};
          }};
}

Field to_mixing(const Field& in, bool linear) {
  return each_channel(in, [&](double c, int x, int y) {
    const double light = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    return (linear ? light : c) * in.at(x, y)[3];
  });
}

Field from_mixing(const Field& in, bool linear) {
  return each_channel(in, [&](double premultiplied, int x, int y) {
    const double v = in.at(x, y)[3] > 0 ? premultiplied / in.at(x, y)[3] : 0;
    return !linear ? v : v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
  });
}

Field convolve(const Field& in, const std::vector<double>& weights, int spacing) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto along = [&](const Field& field, int dx, int dy) {
    return Field(field.size(), [&](int x, int y) {
      Rgba sum{};
      int i = -static_cast<int>(weights.size() / 2);
      for (const double weight : weights) {
        const Rgba& tap = field.at(x + i * dx, y + i * dy);
        for (std::size_t c = 0; c < 4; ++c) sum[c] += weight / total * tap[c];
        ++i;
      }
      return sum;
    });
  };
  return along(along(in, spacing, 0), 0, spacing);
}

Field gaussian(const Field& in, double sigma) {
  const int radius = static_cast<int>(std::ceil(5 * sigma));
  std::vector<double> weights;
  for (int i = -radius; i <= radius; ++i) weights.push_back(std::exp(-i * i / (2 * sigma * sigma)));
  return convolve(in, weights, 1);
}

double edge_strength(const Field& in, int x, int y) {
  double gx = 0;
  double gy = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const Rgba& c = in.at(x + dx, y + dy);
      gx += dx * (2 - std::abs(dy)) * std::hypot(c[0], c[1], c[2]);
      gy += dy * (2 - std::abs(dx)) * std::hypot(c[0], c[1], c[2]);
    }
  }
  return std::abs(gx) + std::abs(gy);
}

/// The means of blocks, with row 0 at the bottom.
Field cells_from_bottom(const Field& in, int cell) {
  return {{ceil_div(in.size().width, cell), ceil_div(in.size().height, cell)}, [&](int i, int j) {
            Rgba mean{};
            for (int k = 0; k < cell * cell; ++k) {
              const Rgba& c =
                  in.at(i * cell + k % cell, in.size().height - 1 - (j * cell + k / cell));
              for (std::size_t n = 0; n < 4; ++n) mean[n] += c[n] / (cell * cell);
            }
            return mean;
          }};
}

Rgba phosphor_light(const Field& cells, double px, double py, const Phosphors& look) {
  const std::array<std::array<double, 2>, 3> dots = {
      {{0, 0.2}, {look.spread, 0}, {-look.spread, 0}}};
  Rgba out = {0, 0, 0, 1};
  for (int k = 0; k < 25; ++k) {
    // On a border between cells, which rounding could put either side of, the later cell counts.
    const int i = static_cast<int>(std::floor(px + 1e-9)) + k % 5 - 2;
    const int j = static_cast<int>(std::floor(py + 1e-9)) + k / 5 - 2;
    for (std::size_t c = 0; c < 3; ++c) {
      const double vx = look.shape_x * std::abs(i + 0.5 - px - dots[c][0]);
      const double vy = look.shape_y * std::abs(j + 0.5 - py - dots[c][1]);
      const double d = 0.7 * std::max(vx, vy) + 0.3 * std::sqrt(vx * vx + vy * vy);
      const double decay =
          0.99 * (0.35 * std::exp2(-2.5 * d * d - 0.3) + 0.65 * 0.05 / (0.45 * d * d * d + 0.055));
      out[c] += look.gain * std::pow(std::max(cells.at(i, j)[c], 0.0), look.exponent) * decay;
    }
  }
  return out;
}

}  // namespace

Formula brightness(double amount) {
  return [=](const Field& in) {
    return each_channel(in, [=](double c, int, int) { return c + amount; });
  };
}

Formula contrast(double amount) {
  return [=](const Field& in) {
    return each_channel(in, [=](double c, int, int) { return (c - 0.5) * amount + 0.5; });
  };
}

Formula saturation(double amount) {
  return [=](const Field& in) {
    return each_channel(in, [&](double c, int x, int y) {
      const double g = 0.3086 * in.at(x, y)[0] + 0.6094 * in.at(x, y)[1] + 0.0820 * in.at(x, y)[2];
      return g + (c - g) * amount;
    });
  };
}

Formula matrix(const std::vector<double>& rows) {
  return [=](const Field& in) {
    const std::size_t columns = rows.size() == 9 ? 3 : 4;
    return Field(in.size(), [&](int x, int y) {
      Rgba operand = in.at(x, y);
      Rgba out = {0, 0, 0, rows.size() == 16 ? 0 : operand[3]};
      if (rows.size() == 12) operand[3] = 1;
      for (std::size_t i = 0; i < rows.size(); ++i)
        out[i / columns] += rows[i] * operand[i % columns];
      return out;
    });
  };
}

Formula vignette(double amount) {
  return [=](const Field& in) {
    return each_channel(in, [&](double c, int x, int y) {
      const double distance =
          std::hypot((x + 0.5) / in.size().width - 0.5, (y + 0.5) / in.size().height - 0.5);
      return c * (1 - 2 * amount * distance * distance);
    });
  };
}

Formula blur(double sigma, bool linear) {
  return
      [=](const Field& in) { return from_mixing(gaussian(to_mixing(in, linear), sigma), linear); };
}

Formula box_blur(int radius, int spacing) {
  return [=](const Field& in) {
    const std::vector<double> ones(2 * static_cast<std::size_t>(radius) + 1, 1.0);
    return from_mixing(convolve(to_mixing(in, true), ones, spacing), true);
  };
}

Formula bloom(double threshold, double sigma, double strength, int levels) {
  return [=](const Field& in) {
    Field sum = to_mixing(in, true);
    const Field highlights = each_channel(sum, [&](double light, int x, int y) {
      return std::max(light - threshold * in.at(x, y)[3], 0.0);
    });
    for (int level = 0; level < levels; ++level) {
      const Field glow = gaussian(highlights, sigma * (1 << level));
      sum = Field(in.size(), [&](int x, int y) {
        Rgba c = sum.at(x, y);
        for (std::size_t n = 0; n < 3; ++n) c[n] += strength / levels * glow.at(x, y)[n];
        c[3] = std::min(1.0, std::max({c[0], c[1], c[2], c[3]}));
        return c;
      });
    }
    return from_mixing(sum, true);
  };
}

Formula sobel() {
  return [](const Field& in) {
    return each_channel(in, [&](double, int x, int y) { return edge_strength(in, x, y) / 4; });
  };
}

Formula sobel(double threshold, std::array<double, 3> colour) {
  return [=](const Field& in) {
    return Field(in.size(), [&](int x, int y) {
      const double on = edge_strength(in, x, y) > threshold ? 1 : 0;
      return Rgba{on * colour[0], on * colour[1], on * colour[2], in.at(x, y)[3]};
    });
  };
}

Formula outline(double threshold, double darken) {
  return [=](const Field& in) {
    return each_channel(in, [&](double c, int x, int y) {
      return edge_strength(in, x, y) > threshold ? c * (1 - darken) : c;
    });
  };
}

Formula cathode(int cell, int zoom, const Phosphors& phosphors) {
  return [=](const Field& in) {
    const Field cells = cells_from_bottom(in, cell);
    const Size size{ceil_div(in.size().width * zoom, cell),
                    ceil_div(in.size().height * zoom, cell)};
    return Field(size, [&](int column, int row) {
      const double x = column + 0.5;
      const double y = size.height - row - 0.5;
      const double jitter =
          (std::fmod(x, 2) < 1 ? 0.03 : -0.03) + (std::fmod(x, 4) < 2 ? 0.02 : -0.02);
      return phosphor_light(cells, x / zoom - 0.25, y / zoom - 0.25 + jitter, phosphors);
    });
  };
}

Formula chain(const std::vector<Formula>& formulas) {
  return [=](Field field) {
    for (const Formula& next : formulas) field = next(field);
    return field;
  };
}

}  // namespace formula
}  // namespace postfx::test
