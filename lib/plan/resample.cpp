#include "plan/resample.h"

#include <fmt/format.h>

#include <cmath>

namespace postfx {
namespace {

/// A block's pixels share each read along the axis, and each weight across it.
constexpr int kAlong = 4;
constexpr int kAcross = 6;
/// Unrolled taps come in multiples of this, so that most sizes share a kernel.
constexpr int kTapMultiple = 4;
constexpr int kMostUnrolledTaps = 20;

/// How many input pixels a run of new pixels reads.
int taps_of(const Sweep& sweep, int run) {
  return static_cast<int>(std::floor(2 * sweep.radius + (run - 1) * sweep.step)) + 1;
}

/// The weights of a block's pixels along one axis.
class Weights {
 public:
  Weights(PassId step, int run, Emitter& out, const Emitter::Origin& block)
      : resample_(std::get<ResampleOp>(out.step(step).operation)), out_(out) {
    const Sweep sweep = sweep_of(resample_, out.step(out.step(step).inputs.front()).extent);
    taps_ = taps_of(sweep, run);
    line_ = out.uniform("vec4", {sweep.start, sweep.step, 1 / sweep.unit, sweep.radius});
    for (int i = 0; i < run; ++i) {
      centres_.push_back(
          out.declare("float", fmt::format("{0}.x + (float({1}.{2} + {3}) + 0.5) * {0}.y - 0.5",
                                           line_, block.position, axis(), i)));
      totals_.push_back(out.declare("float", "0.0"));
    }
    first_ = out.declare("int", fmt::format("int(ceil({} - {}.w))", centres_.front(), line_));
  }

  [[nodiscard]] char axis() const { return resample_.axis == Axis::kX ? 'x' : 'y'; }
  [[nodiscard]] int taps() const { return taps_; }
  /// The position of the first tap.
  [[nodiscard]] const std::string& first() const { return first_; }
  [[nodiscard]] std::size_t place_of(Point pixel) const {
    return static_cast<std::size_t>(axis() == 'x' ? pixel.x : pixel.y);
  }

  /// A tap's weight for each place in the run. It is counted in the totals.
  std::vector<std::string> add(const std::string& tap) {
    std::vector<std::string> weights;
    for (std::size_t i = 0; i < centres_.size(); ++i) {
      weights.push_back(out_.declare("float", fmt::format("{}((float({} + {}) - {}) * {}.z)",
                                                          Emitter::name_of(resample_.weight),
                                                          first_, tap, centres_[i], line_)));
      out_.line(fmt::format("{} += {};", totals_[i], weights.back()));
    }
    return weights;
  }

  [[nodiscard]] std::string normalised(const std::string& sum, Point pixel) const {
    return fmt::format("{} * (1.0 / {})", sum, totals_.at(place_of(pixel)));
  }

 private:
  const ResampleOp& resample_;
  Emitter& out_;
  int taps_;
  std::string line_;
  std::string first_;
  std::vector<std::string> centres_;
  std::vector<std::string> totals_;
};

/// For each place in a run, the sum of the reads under their weights.
std::vector<std::string> weigh(const std::vector<std::string>& reads,
                               const std::vector<std::vector<std::string>>& weights, Emitter& out) {
  std::vector<std::string> sums(weights.front().size());
  for (std::string& sum : sums) sum = out.declare("vec4", "vec4(0.0)");
  for (std::size_t tap = 0; tap < reads.size(); ++tap) {
    for (std::size_t place = 0; place < sums.size(); ++place)
      out.line(fmt::format("{} += {} * {};", sums[place], weights[tap][place], reads[tap]));
  }
  return sums;
}

}  // namespace

bool resample_together(const Step& rows, const Step& columns) {
  const auto* down = std::get_if<ResampleOp>(&rows.operation);
  const auto* across = std::get_if<ResampleOp>(&columns.operation);
  return down != nullptr && across != nullptr && down->axis == Axis::kY &&
         across->axis == Axis::kX &&
         taps_of(sweep_of(*across, rows.extent), kAlong) <= kMostUnrolledTaps;
}

Block resample_block(Axis axis) {
  return {axis == Axis::kX ? Size{kAlong, kAcross} : Size{kAcross, kAlong}};
}

std::map<Point, std::string> write_resample(PassId head, Emitter& out,
                                            const Emitter::Origin& block) {
  const Block& shape = out.kernel().block;
  const std::optional<PassId> rows = out.kernel().before_head;
  const PassId looped = rows.value_or(head);
  const bool is_x = std::get<ResampleOp>(out.step(looped).operation).axis == Axis::kX;
  Weights along(looped, is_x ? shape.size.width : shape.size.height, out, block);

  // Each tap of the loop reads a line across it: the block's own pixels, or the columns' taps.
  Size line = is_x ? Size{1, shape.size.height} : Size{shape.size.width, 1};
  std::string corner = block.position;
  std::optional<Weights> columns;
  std::vector<std::vector<std::string>> column_weights;
  if (rows) {
    columns.emplace(head, kAlong, out, block);
    line.width = ceil_div(columns->taps(), kTapMultiple) * kTapMultiple;
    corner = fmt::format("ivec2({})", columns->first());
    for (int tap = 0; tap < line.width; ++tap)
      column_weights.push_back(columns->add(fmt::to_string(tap)));
  }

  std::map<Point, std::string> sums;
  for (const Point pixel : pixels_of(shape)) sums[pixel] = out.declare("vec4", "vec4(0.0)");
  const auto add_tap = [&](const std::string& number) {
    Emitter::Origin tap{out.declare("ivec2", corner), "PF_FEED_BOUNDS"};
    out.line(fmt::format("{}.{} = {} + {};", tap.position, along.axis(), along.first(), number));
    std::vector<std::string> reads =
        out.values(out.step(looped).inputs.front(), tap, pixels_of({line}));
    if (rows) reads = weigh(reads, column_weights, out);
    const std::vector<std::string> weights = along.add(number);
    for (const auto& [pixel, sum] : sums) {
      out.line(fmt::format("{} += {} * {};", sum, weights.at(along.place_of(pixel)),
                           reads.at(static_cast<std::size_t>(is_x ? pixel.y : pixel.x))));
    }
  };

  // Each round stores every sum, so it takes several taps if they are small.
  const int in_a_round = rows ? 1 : 2;
  out.line(fmt::format("for (int i = 0; i < {}; i += {}) {{",
                       out.uniform("int", {static_cast<double>(along.taps())}), in_a_round));
  for (int tap = 0; tap < in_a_round; ++tap) add_tap(fmt::format("i + {}", tap));
  out.line("}");

  for (auto& [pixel, sum] : sums) {
    sum = along.normalised(sum, pixel);
    if (columns) sum = columns->normalised(sum, pixel);
  }
  return sums;
}

}  // namespace postfx
