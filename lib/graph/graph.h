#pragma once

// The pass graph: what is to be computed, with nothing about how.
//
// A graph is a list of passes, each after the passes that it reads. A pass writes one picture,
// once, so a pass's index also names its result, and any result may have any number of readers.
// Front ends build graphs; the planner reads them; nothing else needs to.
//
// A pass says which kind of numbers it wants (its Space) and gives the same kind back. It never
// converts colour, clamps, or knows what it is fused with. Every read past the border repeats the
// edge pixel.
//
// Each kind of pass is one alternative of `Operation`. The planner needs three things of a kind:
// the size that it gives and the region that it reads (plan/regions.cpp), and the code that runs it
// (plan/heads.cpp). A kind that cannot be fused needs no more than that.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "glsl/scan.h"
#include "glsl/source.h"

namespace postfx {

/// An index into `PassGraph::passes`.
using PassId = std::size_t;

/// The numbers that a pass works on.
struct Space {
  enum class Curve {
    kEncoded,
    kLinear,
    kMix,  ///< Linear, unless the user asks for pixels to be mixed as they are encoded.
  };

  Curve curve = Curve::kEncoded;
  bool premultiplied = false;
};

/// What a pass does to a picture that lacks colour, or lacks transparency.
enum class Adds {
  kNo,
  kMaybe,  ///< The result is examined.
  kYes,
};

/// One use of an effect file: its GLSL, with the arguments bound.
struct Unit {
  glsl::Source code;  ///< Starts with a constant for each parameter.
  glsl::Outline outline;
};

/// A GLSL function.
struct Function {
  std::optional<std::size_t> unit;  ///< Index into `PassGraph::units`; none for shaders/lib.
  std::string name;
};

enum class Axis { kX, kY };

/// The corner from which a grid of cells is counted, when they do not divide the picture evenly.
enum class Anchor { kTopLeft, kBottomLeft };

/// The picture being processed.
struct SourceOp {};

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

/// Each pixel from its neighbours, which `vec4 f()` reads with `tap`.
struct AreaOp {
  Function function;
  std::optional<int> reach;  ///< In pixels; none for the whole picture.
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

/// Along one axis, a weighted sum of pixels around the middle weight.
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

using Operation = std::variant<SourceOp, PointOp, AreaOp, GaussianOp, MeanOp, FilterOp, ReduceOp,
                               EnlargeOp, SpreadOp>;

struct Pass {
  std::string label;  ///< For people, such as "bloom.glow".
  Operation operation;
  std::vector<PassId> inputs = {};
  Space space = {};
  Adds colour = Adds::kNo;
  Adds alpha = Adds::kNo;
};

struct PassGraph {
  static constexpr PassId kSource = 0;

  std::vector<Unit> units;
  std::vector<Pass> passes = {{"source", SourceOp{}}};
  PassId output = kSource;

  PassId add(Pass pass) {
    passes.push_back(std::move(pass));
    return passes.size() - 1;
  }
};

}  // namespace postfx
