#include "plan/gaussian.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace postfx {
namespace {

/// Cells are at most half a sigma wide. That keeps photographs above 50 dB.
constexpr double kLeastSigmaInCells = 2;
/// At 3 sigma the missing tail would be several levels in the shadows beside a light.
constexpr double kRadiusInSigmas = 4;
/// An EnlargeOp reads one cell past the picture, and that cell must be made of edge pixels alone.
constexpr int kMargin = 2;

std::vector<double> gaussian_weights(double sigma) {
  const int radius = static_cast<int>(std::ceil(kRadiusInSigmas * sigma));
  std::vector<double> weights;
  double sum = 0;
  for (int i = -radius; i <= radius; ++i) {
    weights.push_back(std::exp(-0.5 * (i / sigma) * (i / sigma)));
    sum += weights.back();
  }
  for (double& weight : weights) weight /= sum;
  return weights;
}

class GaussianSteps {
 public:
  GaussianSteps(const Step& gaussian, std::vector<Step>& steps)
      : gaussian_(gaussian), steps_(steps), reduced_{{1, gaussian.inputs.front()}} {}

  PassId blur(double sigma) {
    int factor = 1;
    while (sigma / (2 * factor) >= kLeastSigmaInCells) factor *= 2;
    // Variances add, and reducing (a box) and enlarging (a B-spline) each bring their own.
    const double area = factor * factor;
    const double rest =
        factor == 1 ? sigma : std::sqrt(sigma * sigma - (area - 1) / 12 - area / 4) / factor;
    const std::vector<double> weights = gaussian_weights(rest);
    PassId result = add("across", FilterOp{Axis::kX, weights}, {reduced(factor)});
    result = add("down", FilterOp{Axis::kY, weights}, {result});
    return factor == 1 ? result
                       : add(fmt::format("enlarge {}x", factor), EnlargeOp{factor}, {result});
  }

  PassId add(const std::string& what, Operation operation, std::vector<PassId> inputs) {
    steps_.push_back({fmt::format("{} ({})", gaussian_.label, what), std::move(operation),
                      std::move(inputs), gaussian_.opaque});
    return steps_.size() - 1;
  }

 private:
  /// Factors are asked for in rising order, so each is made from the last.
  PassId reduced(int factor) {
    while (reduced_.rbegin()->first < factor) {
      const auto [have, picture] = *reduced_.rbegin();
      const int step = std::min(factor / have, 4);
      reduced_[have * step] = add(fmt::format("reduce {}x", step),
                                  ReduceOp{step, Anchor::kTopLeft, kMargin}, {picture});
    }
    return reduced_.at(factor);
  }

  const Step& gaussian_;
  std::vector<Step>& steps_;
  std::map<int, PassId> reduced_;
};

}  // namespace

void append_gaussian(const Step& gaussian, std::vector<Step>& steps) {
  const auto [sigma, octaves] = std::get<GaussianOp>(gaussian.operation);
  GaussianSteps builder(gaussian, steps);
  PassId mean = builder.blur(sigma);
  for (int octave = 1; octave < octaves; ++octave) {
    const PassId wider = builder.blur(std::ldexp(sigma, octave));
    mean = builder.add("mean", PointOp::from_library("mix", {1.0 / (octave + 1)}), {mean, wider});
  }
}

}  // namespace postfx
