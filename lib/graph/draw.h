#pragma once

// Passes that are whole GL programs: meshes and other hosts' shaders. They are never fused or
// tiled, and their textures have exactly their size and format.
//
// Clip y = -1, gl_FragCoord.y = 0 and v = 0 all mean a texture's first row. That is the picture's
// top, unless the pass's Space is `bottom_up`.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "glsl/source.h"
#include "graph/texels.h"
#include "mesh/mesh.h"

namespace postfx {

/// One number for each component. A matrix runs column by column, and an array element by element.
using Value = std::vector<double>;

inline Value value_of(Size size) {
  return {static_cast<double>(size.width), static_cast<double>(size.height)};
}

/// By GLSL name, and for a member of a uniform block by the member's name alone. Each is converted
/// to the type that the program declares, and cut or padded with zeros to fit. One that the program
/// lacks is ignored; one that is missing here has its initial value.
using Uniforms = std::map<std::string, Value>;

/// Complete shaders: either `compute`, or `vertex` and `fragment` with an optional `geometry`.
/// Make one when the effect is loaded and share it, since graphs are made for every frame.
struct Program {
  glsl::Source vertex = {};
  glsl::Source geometry = {};
  glsl::Source fragment = {};
  glsl::Source compute = {};
  /// Tried if this one does not compile. If none does, the first one's errors are reported.
  std::shared_ptr<const Program> fallback = {};
};

/// What a sampler reads. A picture may be read as sampler2D or sampler2DRect.
struct Binding {
  /// An index into the pass's inputs, or a table. A null one fails a program that reads it.
  std::variant<std::size_t, std::shared_ptr<const Table>> source;
  Sampling sampling = {};
};

enum class VertexField { kPosition, kNormal, kUv, kColour };

/// One run of a program.
struct Draw {
  /// kOver takes premultiplied colour. kStraightOver takes straight, and leaves premultiplied.
  enum class Blend { kReplace, kOver, kAdd, kStraightOver };
  enum class Cull { kNone, kBack, kFront };

  std::shared_ptr<const Program> program;
  Uniforms uniforms = {};
  /// An element of an array is "name[1]". A sampler that is missing here reads opaque black.
  std::map<std::string, Binding> textures = {};

  /// Drawn as the primitives that a geometry stage asks for: triangles, their edges or vertices.
  std::shared_ptr<const Mesh> mesh = {};
  /// By name, or else by location in decimal. A Value is the same for every vertex.
  std::map<std::string, std::variant<VertexField, Value>> attributes = {};
  bool depth_test = false;
  Blend blend = Blend::kReplace;
  Cull cull = Cull::kNone;

  /// Of a compute program, whose images are all the target, but for one named `pf_scratch`.
  Size groups = {};
};

/// Draws, one after another, into one target.
struct DrawOp {
  Size size;
  TexelFormat format;
  std::vector<Draw> draws;
  std::array<float, 4> clear = {};
  /// An input of the same size and format that the target starts as, instead of `clear`.
  std::optional<std::size_t> start_from = {};
  bool antialias = false;
  std::optional<TexelFormat> scratch = {};  ///< An image of the target's size that the draws share.
};

}  // namespace postfx
