#include <algorithm>
#include <cmath>
#include <numbers>

#include "compare/metrics.h"
#include "compare/windows.h"

namespace postfx {
namespace {

using std::numbers::pi;
using Triple = std::array<float, 3>;

constexpr Triple kWhite = {0.950428545F, 1, 1.088900371F};

/// XYZ over that of white.
Triple relative_xyz(const Triple& rgb) {
  const auto [r, g, b] = rgb;
  return {(10135552.0F * r + 8788810.0F * g + 4435075.0F * b) / (24577794.0F * kWhite[0]),
          (2613072.0F * r + 8788810.0F * g + 887015.0F * b) / 12288897.0F,
          (1425312.0F * r + 8788810.0F * g + 70074185.0F * b) / (73733382.0F * kWhite[2])};
}

Triple clamped_rgb(const Triple& relative) {
  const float x = relative[0] * kWhite[0];
  const float y = relative[1];
  const float z = relative[2] * kWhite[2];
  return {std::clamp(3.241003275F * x - 1.537398934F * y - 0.498615861F * z, 0.0F, 1.0F),
          std::clamp(-0.969224334F * x + 1.875930071F * y + 0.041554224F * z, 0.0F, 1.0F),
          std::clamp(0.055639423F * x - 0.204011202F * y + 1.057148933F * z, 0.0F, 1.0F)};
}

/// CIELAB with the chroma scaled by lightness, for the Hunt effect.
Triple hunt_lab(const Triple& rgb) {
  constexpr float kKnee = 6.0F / 29;
  Triple f = relative_xyz(rgb);
  for (float& t : f)
    t = t > kKnee * kKnee * kKnee ? std::cbrt(t) : t / (3 * kKnee * kKnee) + 4.0F / 29;
  const float lightness = 116 * f[1] - 16;
  return {lightness, 5 * lightness * (f[0] - f[1]), 2 * lightness * (f[1] - f[2])};
}

float colour_distance(const Triple& first_rgb, const Triple& second_rgb) {
  const Triple a = hunt_lab(first_rgb);
  const Triple b = hunt_lab(second_rgb);
  return std::pow(std::abs(a[0] - b[0]) + std::hypot(a[1] - b[1], a[2] - b[2]), 0.7F);
}

/// Small distances take 95% of the range.
float colour_error(float distance) {
  static const float kLargest = colour_distance({0, 1, 0}, {0, 0, 1});
  const float knee = 0.4F * kLargest;
  return distance < knee ? 0.95F * distance / knee
                         : 0.95F + 0.05F * (distance - knee) / (kLargest - knee);
}

/// Scales the positive weights to add up to 1, and the negative ones to -1.
Weights balanced(Weights weights) {
  float positive = 0;
  float negative = 0;
  for (const float weight : weights) {
    positive += std::max(weight, 0.0F);
    negative -= std::min(weight, 0.0F);
  }
  for (float& weight : weights) weight /= weight > 0 ? positive : negative;
  return weights;
}

/// What an observer sees of one image.
struct Percept {
  Plane luminance;    ///< Y, blurred as the eye does.
  Plane red_green;    ///< X - Y, likewise.
  Plane blue_yellow;  ///< Y - Z, likewise.
  Plane edges;
  Plane points;

  [[nodiscard]] Triple rgb(std::size_t i) const {
    const float y = luminance.values[i];
    return clamped_rgb({y + red_green.values[i], y, y - blue_yellow.values[i]});
  }
};

class Flip {
 public:
  explicit Flip(double pixels_per_degree)
      : radius_(
            static_cast<int>(std::ceil(3 * pixels_per_degree * std::sqrt(0.04 / (2 * pi * pi))))) {
    const auto sensitivity = [&](double beta) {
      return gaussian_window(pixels_per_degree * std::sqrt(beta / 2) / pi, radius_);
    };
    luminance_ = sensitivity(0.0047);
    red_green_ = sensitivity(0.0053);
    wide_ = sensitivity(0.04);
    narrow_ = sensitivity(0.025);
    // Blue-yellow is two Gaussians, normalised together. A kernel's sum was 1 over its middle tap.
    const auto mass = [&](double height, double beta, const Weights& kernel) {
      return height * std::sqrt(pi / beta) / std::pow(kernel[kernel.size() / 2], 2);
    };
    wide_share_ =
        static_cast<float>(1 / (1 + mass(13.5, 0.025, narrow_) / mass(34.1, 0.04, wide_)));

    // The feature kernels are shorter, and padded with zeros to give results of the same size.
    const double sigma = 0.5 * 0.082 * pixels_per_degree;
    const int reach = static_cast<int>(std::ceil(3 * sigma));
    const Weights bell = gaussian_window(sigma, reach);
    for (int i = -radius_; i <= radius_; ++i) {
      const int index = i + reach;
      const float weight = std::abs(i) <= reach ? bell[static_cast<std::size_t>(index)] : 0;
      smooth_.push_back(weight);
      edge_.push_back(static_cast<float>(-i) * weight);
      point_.push_back(static_cast<float>(i * i / (sigma * sigma) - 1) * weight);
    }
    edge_ = balanced(edge_);
    point_ = balanced(point_);
  }

  [[nodiscard]] int radius() const { return radius_; }

  Plane operator()(const Planes& expected, const Planes& actual) const {
    const Percept a = perceive(expected);
    const Percept b = perceive(actual);
    Plane errors(a.edges.size);
    for (std::size_t i = 0; i < errors.values.size(); ++i) {
      const Triple first = a.rgb(i);
      const Triple second = b.rgb(i);
      if (first == second) continue;
      const float feature = std::max(std::abs(a.edges.values[i] - b.edges.values[i]),
                                     std::abs(a.points.values[i] - b.points.values[i]));
      errors.values[i] = std::pow(colour_error(colour_distance(first, second)),
                                  1 - std::sqrt(feature / std::numbers::sqrt2_v<float>));
    }
    return errors;
  }

 private:
  [[nodiscard]] Plane magnitude(const Plane& luminance, const Weights& kernel) const {
    Plane across = luminance.filtered(kernel, smooth_);
    std::ranges::transform(across.values, luminance.filtered(smooth_, kernel).values,
                           across.values.begin(),
                           [](float x, float y) { return std::sqrt(x * x + y * y); });
    return across;
  }

  [[nodiscard]] Percept perceive(Planes planes) const {
    auto& [y, x_less_y, y_less_z] = planes;
    for (std::size_t i = 0; i < y.values.size(); ++i) {
      Triple rgb = {planes[0].values[i], planes[1].values[i], planes[2].values[i]};
      for (float& c : rgb) c = c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
      const Triple xyz = relative_xyz(rgb);
      y.values[i] = xyz[1];
      x_less_y.values[i] = xyz[0] - xyz[1];
      y_less_z.values[i] = xyz[1] - xyz[2];
    }
    Plane blue_yellow = y_less_z.filtered(narrow_, narrow_);
    std::ranges::transform(
        blue_yellow.values, y_less_z.filtered(wide_, wide_).values, blue_yellow.values.begin(),
        [&](float narrow, float wide) { return narrow + wide_share_ * (wide - narrow); });
    return {y.filtered(luminance_, luminance_), x_less_y.filtered(red_green_, red_green_),
            std::move(blue_yellow), magnitude(y, edge_), magnitude(y, point_)};
  }

  int radius_;
  Weights luminance_;
  Weights red_green_;
  Weights wide_;
  Weights narrow_;
  float wide_share_;
  Weights smooth_;
  Weights edge_;
  Weights point_;
};

}  // namespace

double mean_flip(const Image& expected, const Image& actual, const Marks& marks, int threads,
                 double pixels_per_degree) {
  const Flip flip(pixels_per_degree);
  return mean_score(expected, actual, marks, Rect::of(expected.size()), flip.radius(), 0, threads,
                    flip);
}

}  // namespace postfx
