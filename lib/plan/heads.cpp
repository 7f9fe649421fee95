#include "plan/heads.h"

#include <fmt/format.h>

#include <set>
#include <span>

#include "base/overloaded.h"
#include "plan/resample.h"

namespace postfx {
namespace {

using Origin = Emitter::Origin;

/// A mean of no more taps on each side is unrolled.
constexpr int kLongestUnrolled = 8;
constexpr int kLargestUnrolledCell = 4;
constexpr int kRunLength = 12;
constexpr int kLongestMeanRun = 32;
constexpr int kSpreadRunLength = 16;

Point along(Axis axis, int distance) {
  return axis == Axis::kX ? Point{distance, 0} : Point{0, distance};
}

Block run_along(Axis axis, int length) {
  return {axis == Axis::kX ? Size{length, 1} : Size{1, length}};
}

Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }

/// The offsets of a square with `reach` pixels on each side of the centre, row by row.
std::vector<Point> window(int reach) {
  std::vector<Point> offsets = pixels_of({{2 * reach + 1, 2 * reach + 1}});
  for (Point& offset : offsets) offset = offset + Point{-reach, -reach};
  return offsets;
}

class HeadWriter {
 public:
  HeadWriter(PassId head, const HeadShape& shape, Emitter& out, Origin& block)
      : head_(head),
        input_(out.step(head).inputs.front()),
        pixels_(pixels_of(shape.block)),
        out_(out),
        block_(block),
        feed_{block.position, "PF_FEED_BOUNDS"} {}

  [[nodiscard]] const std::string& tap_definition() const { return tap_; }

  void operator()(const PointOp& /*point*/) { give({}, out_.point_call(head_, block_, feed_, {})); }

  // Where offsets are constants, the driver sees that the block's pixels fetch the same texels.
  void operator()(const AreaOp& area) {
    const std::string offset =
        area.reach ? fmt::format("pf_within(offset, {})", *area.reach) : "offset";
    tap_ = fmt::format("vec4 pf_tap(ivec2 offset) {{ return {}({}); }}",
                       out_.step(input_).opaque ? "pf_opaque" : "",
                       out_.fetch(input_, "pf_position + " + offset));
    const std::string matrix =
        area.mapping
            ? out_.uniform("mat2x3", {area.mapping->matrix.begin(), area.mapping->matrix.end()})
            : "";
    for (const Point pixel : pixels_) {
      out_.place(block_, pixel);
      if (area.mapping) out_.line(fmt::format("pf_map({});", matrix));
      give(pixel, Emitter::name_of(area.function) + "()");
    }
  }

  void operator()(const FilterOp& filter) { weighted_sums(filter.axis, filter.weights, 1); }

  void operator()(const ResampleOp& /*resample*/) {
    for (const auto& [pixel, sum] : write_resample(head_, out_, block_)) give(pixel, sum);
  }

  void operator()(const MeanOp& mean) {
    const int taps = 2 * mean.radius + 1;
    if (mean.radius <= kLongestUnrolled) {
      return weighted_sums(mean.axis, std::vector(static_cast<std::size_t>(taps), 1.0 / taps),
                           mean.spacing);
    }
    // A loop sums the taps that all the block's pixels share, and each adds those before and after.
    // Nothing is subtracted, so a bright pixel leaves no rounding error behind it.
    const int last = static_cast<int>(pixels_.size()) - 1;
    const Point step = along(mean.axis, mean.spacing);
    const std::string shared = out_.declare("vec4", "vec4(0.0)");
    out_.line(fmt::format("for (int i = {}; i <= {}; ++i) {{", last - mean.radius, mean.radius));
    Origin tap{out_.declare("ivec2",
                            fmt::format("{} + i * ivec2({}, {})", block_.position, step.x, step.y)),
               feed_.bounds};
    out_.line(fmt::format("{} += {}; }}", shared, out_.value(input_, tap, {})));

    const auto plus_tap = [&](const std::string& sum, Point pixel, int distance) {
      return out_.declare(
          "vec4", sum + " + " + out_.value(input_, feed_, pixel + along(mean.axis, distance)));
    };
    std::vector<std::string> before(pixels_.size(), shared);
    for (std::size_t i = pixels_.size() - 1; i > 0; --i)
      before[i - 1] = plus_tap(before[i], pixels_[i - 1], -mean.radius);
    std::string after = "vec4(0.0)";
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
      if (i > 0) after = plus_tap(after, pixels_[i], mean.radius);
      give(pixels_[i],
           fmt::format("({} + {}) * {}", before[i], after, glsl::float_literal(1.0 / taps)));
    }
  }

  void operator()(const ReduceOp& reduce) {
    const int factor = reduce.factor;
    const std::string corner =
        fmt::format("{} * {} - ivec2(0, PF_OVERHANG)", block_.position, factor);
    const std::string sum = out_.declare("vec4", "vec4(0.0)");
    // A small cell is unrolled whole; a large one loops over parts that divide it.
    Size part{factor, factor};
    const bool loops = factor > kLargestUnrolledCell;
    if (loops) {
      for (part = {8, 1}; factor % part.width != 0;) --part.width;
      out_.line(fmt::format("for (int y = 0; y < {0}; ++y) for (int x = 0; x < {0}; x += {1}) {{",
                            factor, part.width));
    }
    Origin cell{out_.declare("ivec2", loops ? corner + " + ivec2(x, y)" : corner), feed_.bounds};
    const std::vector<std::string> taps = out_.values(input_, cell, pixels_of({part}));
    out_.line(fmt::format("{} += {};{}", sum, fmt::join(taps, " + "), loops ? " }" : ""));
    give({}, fmt::format("{} * {}", sum, glsl::float_literal(1.0 / (factor * factor))));
  }

  void operator()(const SpreadOp& spread) {
    const std::string on_grid = out_.declare("ivec2", block_.position + " + ivec2(0, PF_OVERHANG)");
    const std::string own = out_.declare("ivec2", fmt::format("{} / {}", on_grid, spread.zoom));
    const std::string inside =
        out_.declare("vec2", fmt::format("vec2({} - {} * {}) + 0.5", on_grid, own, spread.zoom));
    out_.place(block_, {});
    const std::string centre = out_.declare(
        "ivec2", fmt::format("clamp({}({}), -1, 1)", Emitter::name_of(spread.centre), inside));
    Origin cells{out_.declare("ivec2", own + " + " + centre), feed_.bounds};

    std::vector<std::string> sums(pixels_.size());
    for (std::string& sum : sums) sum = out_.declare("vec4", "vec4(0.0)");
    // Column by column, so that few cells and weights are alive at once.
    for (const Point transposed : window(spread.reach)) {
      const Point cell{transposed.y, transposed.x};
      const std::string weight = out_.declare(
          "vec4", fmt::format("{}({}, {} + ivec2({}, {}))", Emitter::name_of(spread.weight), inside,
                              centre, cell.x, cell.y));
      int row = 0;
      for (const std::string& sum : sums) {
        out_.line(fmt::format("{} += {} * {};", sum, weight,
                              out_.value(input_, cells, cell + Point{0, row++})));
      }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) give(pixels_[i], sums[i]);
  }

  void operator()(const auto& /*other*/) { throw std::logic_error("this kind of step is no head"); }

 private:
  void give(Point pixel, const std::string& expression) {
    block_.values[{head_, pixel}] = out_.result(head_, expression);
  }

  /// The weights are symmetric.
  void weighted_sums(Axis axis, const std::vector<double>& weights, int spacing) {
    const std::size_t middle = weights.size() / 2;
    std::vector<std::string> names;
    for (const double weight : std::span(weights).subspan(middle))
      names.push_back(out_.uniform("float", {weight}));
    std::set<Point> reads;
    const int reach = static_cast<int>(middle);
    for (const Point pixel : pixels_) {
      for (int i = -reach; i <= reach; ++i) reads.insert(pixel + along(axis, spacing * i));
    }
    out_.values(input_, feed_, {reads.begin(), reads.end()});
    for (const Point pixel : pixels_) {
      const auto tap = [&](int distance) {
        return out_.value(input_, feed_, pixel + along(axis, spacing * distance));
      };
      std::string sum = fmt::format("{} * {}", names.front(), tap(0));
      for (int distance = 1; distance <= reach; ++distance) {
        sum += fmt::format(" + {} * ({} + {})", names[static_cast<std::size_t>(distance)],
                           tap(-distance), tap(distance));
      }
      give(pixel, sum);
    }
  }

  PassId head_;
  PassId input_;
  std::vector<Point> pixels_;
  Emitter& out_;
  Origin& block_;
  Origin feed_;
  std::string tap_;
};

}  // namespace

bool runs_alone(const Function& function, const std::vector<Unit>& units) {
  if (!function.unit) return false;
  const glsl::Outline& outline = units[*function.unit].outline;
  return outline.has_variables || outline.loops_in(function.name);
}

HeadShape head_shape(const Step& head, const std::vector<Unit>& units) {
  return std::visit(
      Overloaded{
          [&](const AreaOp& area) {
            if (runs_alone(area.function, units)) return HeadShape{{}, Feed::kStoredOnly};
            const Size block = area.reach == 0                    ? Size{4, 2}
                               : area.reach == 1 && !area.mapping ? kPointBlock.size
                                                                  : Size{2, 1};
            return HeadShape{{block}, Feed::kStoredOnly};
          },
          [](const ResampleOp& resample) {
            return HeadShape{resample_block(resample.axis), Feed::kCheapPoints};
          },
          [](const FilterOp& filter) {
            return HeadShape{run_along(filter.axis, kRunLength), Feed::kCheapPoints};
          },
          [&](const MeanOp& mean) {
            if (mean.radius <= kLongestUnrolled) {
              const bool few_reads = mean.spacing == 1 || mean.radius == 1;
              return HeadShape{run_along(mean.axis, few_reads ? kRunLength : 1),
                               few_reads ? Feed::kCheapPoints : Feed::kStoredOnly};
            }
            return HeadShape{
                run_along(mean.axis,
                          mean.spacing == 1 ? std::min(kLongestMeanRun, 2 * mean.radius) : 1),
                Feed::kStoredOnly};
          },
          [](const SpreadOp& spread) {
            return HeadShape{{{1, kSpreadRunLength}, spread.zoom}, Feed::kStoredOnly};
          },
          [](const auto&) {
            return HeadShape{{}, Feed::kAnyPoints};
          },
      },
      head.operation);
}

std::string write_head(PassId head, const HeadShape& shape, Emitter& out, Origin& block) {
  HeadWriter writer(head, shape, out, block);
  std::visit(writer, out.step(head).operation);
  return writer.tap_definition();
}

}  // namespace postfx
