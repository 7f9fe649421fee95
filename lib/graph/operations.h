#pragma once

// The kinds of pass. The planner needs three things of a kind: the size that it gives
// (graph/extent.cpp), the region that it reads (plan/regions.cpp), and the code that runs it
// (plan/heads.cpp). Every read past the border repeats the edge pixel.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "glsl/scan.h"
#include "graph/draw.h"
#include "image/image.h"

namespace postfx {

/// One use of an effect file: its GLSL, with the arguments bound.
struct Unit {
  glsl::Source code;  ///< Starts with a declaration of each parameter.
  glsl::Outline outline;
  Uniforms uniforms;
  glsl::Names lookups;  ///< Those of all its functions.
};

/// A GLSL function.
struct Function {
  std::optional<std::size_t> unit;  ///< Index into `PassGraph::units`; none for shaders/lib.
  std::string name;
  /// Names for the pass's last inputs, any pixel of which it may read with `vec4 NAME_at(ivec2)`.
  std::vector<std::string> lookups = {};
};

enum class Axis { kX, kY };

/// The corner from which a grid of cells is counted, when they do not divide the picture evenly.
enum class Anchor { kTopLeft, kBottomLeft };

/// A picture from outside the graph.
struct PictureOp {
  Description description;
  double shrunk = 1;  ///< Each of its pixels stands for this many of the description, squared.
  std::shared_ptr<const Image> image = {};  ///< Null for the one being processed.
};

/// What the frame before remembered under this key; zeros if it had another size, or there is none.
struct RecallOp {
  std::string key;
  Size size;
  TexelFormat format;
};

/// Each pixel from the same pixel of every input: `vec4 f(vec4 input..., float constant...)`.
struct PointOp {
  Function function;
  std::vector<double> constants = {};

  /// A function of GLSL itself or of shaders/lib.
  static PointOp from_library(const std::string& name, const std::vector<double>& constants) {
    PointOp point;
    point.function.name = name;
    point.constants = constants;
    return point;
  }
};

/// Where in the input a position of the result lies: (a x + b y + c, d x + e y + f).
struct Mapping {
  Size size;  ///< Of the result.
  std::array<double, 6> matrix = {1, 0, 0, 0, 1, 0};
};

/// Each pixel from its neighbours, which `vec4 f()` reads with `tap`.
struct AreaOp {
  Function function;
  std::optional<int> reach;  ///< In pixels; none for the whole picture.
  std::optional<Mapping> mapping = {};
};

/// The mean of Gaussian blurs with sigma, 2 sigma, 4 sigma and so on.
struct GaussianOp {
  double sigma = 0;
  int octaves = 1;
};

/// Along one axis, the mean of 2 radius + 1 pixels that lie `spacing` apart.
struct MeanOp {
  Axis axis = Axis::kX;
  int radius = 0;
  int spacing = 1;
};

/// Along one axis, a weighted sum of pixels around the middle weight. The weights are symmetric.
struct FilterOp {
  Axis axis = Axis::kX;
  std::vector<double> weights;
};

/// Shrinks: each cell of factor x factor pixels becomes its mean.
struct ReduceOp {
  int factor = 1;
  Anchor anchor = Anchor::kTopLeft;
  int margin = 0;  ///< Further cells on every side, made of repeated edge pixels.
};

/// Undoes a ReduceOp smoothly, by a quadratic B-spline. The factor is a power of two.
struct EnlargeOp {
  int factor = 2;
};

/// Grows: each cell becomes zoom x zoom pixels, and each of those is a weighted sum of the cells
/// within `reach` of a centre. Both functions get the pixel's centre within its own cell, and
/// count cells from that one: `ivec2 centre(vec2 inside)`, `vec4 weight(vec2 inside, ivec2 cell)`.
/// Pixels one cell apart in a column share their results.
struct SpreadOp {
  Function weight;
  Function centre;
  int zoom = 1;
  int reach = 0;
};

/// Along one axis, `length` new pixels over a span of the input. Each is a mean of the pixels
/// within `support`, weighted by `float weight(float distance)`.
struct ResampleOp {
  Function weight;
  Axis axis = Axis::kX;
  int length = 1;
  double from = 0;  ///< With `span`, a share of the input's length.
  double span = 1;
  double support = 1;
  bool widen = true;  ///< Distances are in new pixels where those are the larger.
};

using Operation = std::variant<PictureOp, RecallOp, PointOp, AreaOp, GaussianOp, MeanOp, FilterOp,
                               ReduceOp, EnlargeOp, SpreadOp, ResampleOp, DrawOp>;

/// How many of a pass's inputs, at the end, are its function's lookups.
inline std::size_t lookup_count(const Operation& operation) {
  if (const auto* point = std::get_if<PointOp>(&operation)) return point->function.lookups.size();
  if (const auto* area = std::get_if<AreaOp>(&operation)) return area->function.lookups.size();
  return 0;
}

}  // namespace postfx
