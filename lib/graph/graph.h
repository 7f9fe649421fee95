#pragma once

// The pass graph: what is to be computed for one frame, with nothing about how.
//
// A graph is a list of passes, each after the passes that it reads. A pass writes one picture,
// once, so a pass's index also names its result, and any result may have any number of readers.
// Front ends build graphs; the planner reads them; nothing else needs to.
//
// A pass says which kind of numbers it wants (its Space) and gives the same kind back. It never
// converts colour, clamps, or knows what it is fused with.

#include <optional>
#include <string>
#include <vector>

#include "graph/extent.h"

namespace postfx {

/// An index into `PassGraph::passes`.
using PassId = std::size_t;

/// The numbers that a pass works on.
struct Space {
  enum class Curve {
    kEncoded,
    kLinear,
    kMix,  ///< Linear, unless the user asks for pixels to be mixed as they are encoded.
    kAny,  ///< Whatever its first input has, alpha too. For a pass that only moves pixels.
  };

  Curve curve = Curve::kEncoded;
  bool premultiplied = false;
  bool bottom_up = false;  ///< The first row is the picture's bottom.
};

/// What a pass does to a picture that lacks colour, or lacks transparency.
enum class Adds {
  kNo,
  kMaybe,  ///< The result is examined.
  kYes,
};

struct Pass {
  std::string label;  ///< For people, such as "bloom.glow".
  Operation operation;
  std::vector<PassId> inputs = {};
  Space space = {};
  /// Once the pass is in a graph, these two count what its inputs bring as well.
  Adds colour = Adds::kNo;
  Adds alpha = Adds::kNo;
  bool opaque = false;  ///< Alpha is 1, whatever the inputs have and the code writes.
  /// It is numbers, such as a mask: no reader converts it, or gains colour or alpha from it.
  bool is_data = false;
  Extent extent = {};  ///< Filled in by the graph.
};

/// Where a frame lies in its sequence.
struct Moment {
  int frame = 0;  ///< From 0, warm-up frames included. Frame 0 has nothing to recall.
  double time = 0;
  double delta = 1.0 / 30;  ///< Seconds from one frame to the next.
  double audio = 0;         ///< The sound's level, from 0 to 1.

  auto operator<=>(const Moment&) const = default;
};

/// All that a graph depends on, besides the passes that were asked for.
struct Conditions {
  Description source;
  Moment moment = {};
  std::optional<Size> viewport = {};
  int seed = 0;
  bool mix_linear = true;
};

/// A result that the next frame may read through a RecallOp with the same key, format and space.
struct Memory {
  std::string key;
  PassId pass = 0;
  TexelFormat format;
  Space space;
};

/// A pass that recalls a picture of floats, which is taken to be of the size and kind of `like`.
Pass recalled(const std::string& key, const Pass& like, const Space& space);

class PassGraph {
 public:
  static constexpr PassId kSource = 0;

  explicit PassGraph(const Conditions& conditions);

  PassId add(Pass pass);
  PassId add_picture(const std::string& label, std::shared_ptr<const Image> image,
                     bool is_data = false);

  /// If all that happens to the source is that it is resampled, on encoded values, to a smaller
  /// size: how many times smaller. Else 1.
  [[nodiscard]] double source_surplus() const;
  /// For such a graph: the source will come already shrunk by this factor.
  void shrink_source(double factor);

  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  [[nodiscard]] Size size_of(PassId id) const { return passes_.at(id).extent.bounds.size(); }
  [[nodiscard]] bool may_have_alpha(PassId id) const { return passes_.at(id).alpha != Adds::kNo; }
  [[nodiscard]] bool is_linear(const Space& space) const;

  /// Read the time through `moment`, not from here.
  [[nodiscard]] const Conditions& conditions() const { return conditions_; }
  /// Marks the graph as good for this frame alone.
  const Moment& moment();
  [[nodiscard]] bool is_animated() const { return animated_ || !memories.empty(); }

  std::vector<Unit> units;
  std::vector<Memory> memories;
  PassId output = kSource;

 private:
  Conditions conditions_;
  std::vector<Pass> passes_;
  bool animated_ = false;
};

}  // namespace postfx
