#pragma once

// The planner: a pure function from a pass graph to a Plan.
//
//   lower.cpp     drops unused passes, inserts colour conversions, expands Gaussians
//   regions.cpp   gives each pass its size, and says what part of its inputs a part of it needs
//   fuse.cpp      decides which results are stored, and groups the rest into kernels
//   kernel.cpp    writes each kernel's compute shader, with heads.cpp
//   textures.cpp  lets results that are not alive together share a texture
//
// A kernel's text does not depend on the picture's size, so a folder of mixed sizes compiles once.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "glsl/source.h"
#include "graph/graph.h"
#include "image/description.h"
#include "image/tone_curve.h"

namespace postfx {

struct PlanOptions {
  bool fuse = true;
  /// What transparent pixels are laid over when the target has no alpha. Encoded.
  std::array<double, 3> background = {1, 1, 1};
  std::optional<ToneCurve> curve = {};  ///< What "encoded" means, if not sRGB's curve.
};

/// A pass that kernels can run, with what the planner has learnt about it.
struct Step {
  std::string label;
  Operation operation;
  std::vector<PassId> inputs;
  bool opaque = true;  ///< Alpha is 1 everywhere, so no kernel spends work on it.
  /// Set if the result must be in a texture of this format.
  std::optional<TexelFormat> storage = {};
  Extent extent = {};

  /// It comes from outside, so no kernel computes it.
  [[nodiscard]] bool is_leaf() const {
    return std::holds_alternative<PictureOp>(operation) ||
           std::holds_alternative<RecallOp>(operation);
  }
  [[nodiscard]] bool is_draw() const { return std::holds_alternative<DrawOp>(operation); }
};

/// The pixels that one invocation of a kernel writes. Working on several lets them share their
/// reads and the invocation's fixed costs, which dominate on a software rasteriser.
struct Block {
  Size size = {1, 1};
  int row_stride = 1;  ///< Rows between two of its pixels in a column.

  /// Invocations in a work group. A processor reads ahead in only so many rows at once, and
  /// whatever overhangs a tile is wasted.
  [[nodiscard]] Size group() const { return size.width <= 4 ? Size{32, 2} : Size{8, 4}; }
};

/// One compute dispatch. It has at most one *head*, a step that reads more than its own pixel.
/// Point steps are fused before the head (its *feed*) and after it (the *tail*). A draw is a kernel
/// of one step, with no shader of ours.
struct Kernel {
  std::string label;  ///< Those of its steps.
  PassId output = 0;
  std::optional<PassId> head;
  /// A resampling of rows that the head, one of columns, does as well. The feed is then this one's.
  std::optional<PassId> before_head;
  std::vector<PassId> steps;   ///< All that it computes, in order.
  std::vector<PassId> inputs;  ///< The stored results that it reads, by texture unit.
  Block block;
  glsl::Source shader;
  Uniforms uniforms;
};

struct TextureKind {
  TexelFormat format;
  bool mipmaps = false;

  auto operator<=>(const TextureKind&) const = default;
};

struct Plan {
  Description source;
  /// `grey` and `alpha` say what the result has for certain, or may have if it is to be examined.
  Description result;
  bool examine_grey = false;
  bool examine_alpha = false;
  bool changes_curve = false;  ///< Somewhere, between encoded and linear.

  std::vector<Step> steps;                 ///< The first is the source, and the last the result.
  std::vector<Kernel> kernels;             ///< None if the source is the result.
  std::map<std::string, PassId> memories;  ///< The steps that the next frame may recall.
  bool whole = false;                      ///< It has draws or memories, so it cannot be tiled.
  std::vector<TextureKind> textures;
  std::vector<std::size_t> texture_of;  ///< For each stored step, an index into `textures`.
};

/// `target` gives the depth and encoding of the result, and whether it may have alpha.
Plan make_plan(const PassGraph& graph, const Description& target, const PlanOptions& options = {});

/// For people. With `shaders`, each kernel's GLSL follows it.
std::string describe(const Plan& plan, bool shaders = false);

}  // namespace postfx
