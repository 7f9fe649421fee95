#pragma once

// The effects' definitions, written out literally in double precision. They share nothing with the
// shaders or the planner.

#include "support/support.h"

namespace postfx::test {

/// Encoded colour with straight alpha, unclamped.
class Field {
 public:
  Field(Size size, const std::function<Rgba(int x, int y)>& colour);
  explicit Field(const Image& image);

  [[nodiscard]] Size size() const { return size_; }
  /// Past the border, the edge pixel.
  [[nodiscard]] const Rgba& at(int x, int y) const;

 private:
  Size size_;
  std::vector<Rgba> pixels_;
};

using Formula = std::function<Field(const Field&)>;

namespace formula {

Formula brightness(double amount);
Formula contrast(double amount);
Formula saturation(double amount);
Formula matrix(const std::vector<double>& rows);
Formula vignette(double amount);
Formula blur(double sigma, bool linear = true);
Formula box_blur(int radius, int spacing);
Formula bloom(double threshold, double sigma, double strength, int levels);
Formula sobel();
Formula sobel(double threshold, std::array<double, 3> colour);
Formula outline(double threshold, double darken);

struct Phosphors {
  double spread = 0.25;
  double shape_x = 1;
  double shape_y = 2;
  double exponent = 1.18;
  double gain = 1.08;
};

Formula cathode(int cell, int zoom, const Phosphors& phosphors = {});
Formula chain(const std::vector<Formula>& formulas);

}  // namespace formula
}  // namespace postfx::test
