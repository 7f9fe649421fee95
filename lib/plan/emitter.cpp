#include "plan/emitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace postfx {

std::string Emitter::name_of(const Function& function) {
  return (function.unit ? glsl::unit_prefix(static_cast<int>(*function.unit)) : "") + function.name;
}

std::string Emitter::position(const Origin& origin, Point offset) {
  return fmt::format("{} + ivec2({}, {})", origin.position, offset.x, offset.y);
}

std::string Emitter::declare(std::string_view type, const std::string& expression) {
  std::string name = fmt::format("v{}", variables_++);
  line(fmt::format("{} {} = {};", type, name, expression));
  return name;
}

std::string Emitter::uniform(std::string_view type, const Value& value) {
  std::string name = fmt::format("pf_value{}", uniforms_.size());
  uniform_declarations_ += fmt::format("uniform {} {};\n", type, name);
  uniforms_[name] = value;
  return name;
}

std::string Emitter::result(PassId step, const std::string& expression) {
  return declare("vec4",
                 plan_.steps[step].opaque ? fmt::format("pf_opaque({})", expression) : expression);
}

std::string Emitter::fetch(PassId step, const std::string& position) const {
  const auto unit = std::ranges::find(kernel_.inputs, step) - kernel_.inputs.begin();
  return fmt::format("pf_read{0}(pf_texel(PF_INPUT_REGION({0}), {1}))", unit, position);
}

void Emitter::place(const Origin& origin, Point offset) {
  line(fmt::format("pf_place({}, {});", position(origin, offset), origin.bounds));
}

std::string Emitter::point_call(PassId step, Origin& origin, Origin& inputs, Point offset) {
  const auto& point = std::get<PointOp>(plan_.steps[step].operation);
  std::vector<std::string> arguments;
  const std::span all(plan_.steps[step].inputs);
  for (const PassId input : all.first(all.size() - point.function.lookups.size()))
    arguments.push_back(value(input, inputs, offset));
  std::vector<std::string>& constants = constants_[step];
  while (constants.size() < point.constants.size())
    constants.push_back(uniform("float", {point.constants[constants.size()]}));
  std::ranges::copy(constants, std::back_inserter(arguments));
  if (point.function.unit) place(origin, offset);
  return fmt::format("{}({})", name_of(point.function), fmt::join(arguments, ", "));
}

std::string Emitter::value(PassId step, Origin& origin, Point offset) {
  const std::pair key{step, offset};
  if (origin.values.contains(key)) return origin.values[key];
  if (is_stored(step)) {
    origin.values[key] = result(step, fetch(step, position(origin, offset)));
  } else if (std::holds_alternative<EnlargeOp>(plan_.steps[step].operation)) {
    enlarge_block(step, origin);
  } else {
    origin.values[key] = result(step, point_call(step, origin, origin, offset));
  }
  return origin.values.at(key);
}

std::vector<std::string> Emitter::values(PassId step, Origin& origin,
                                         const std::vector<Point>& offsets) {
  std::set<PassId> seen;
  read_ahead(step, origin, offsets, seen);
  std::vector<std::string> names;
  names.reserve(offsets.size());
  for (const Point offset : offsets) names.push_back(value(step, origin, offset));
  return names;
}

bool Emitter::is_stored(PassId step) const { return std::ranges::count(kernel_.inputs, step) > 0; }

void Emitter::read_ahead(PassId step, Origin& origin, const std::vector<Point>& offsets,
                         std::set<PassId>& seen) {
  if (!seen.insert(step).second) return;
  if (is_stored(step)) {
    for (const Point offset : offsets) value(step, origin, offset);
  } else if (const auto* point = std::get_if<PointOp>(&plan_.steps[step].operation);
             point != nullptr && step != kernel_.head) {
    const std::span inputs(plan_.steps[step].inputs);
    for (const PassId input : inputs.first(inputs.size() - point->function.lookups.size()))
      read_ahead(input, origin, offsets, seen);
  }
}

// The block lies on the grid and the factor is a power of two, so each pixel's cell is at a known
// offset from the first pixel's.
void Emitter::enlarge_block(PassId step, Origin& origin) {
  const int factor = std::get<EnlargeOp>(plan_.steps[step].operation).factor;
  const PassId input = plan_.steps[step].inputs.front();
  const Size block = kernel_.block.size;
  Origin cells{declare("ivec2", fmt::format("{} / {}", origin.position, factor)), ""};
  const auto weights = [&](char axis, int offset) {
    const std::string inside =
        factor <= block.width
            ? fmt::to_string(offset % factor)
            : fmt::format("({}.{} & {}) + {}", origin.position, axis, factor - 1, offset);
    return declare("vec3", fmt::format("pf_spline({}, {})", inside, factor));
  };
  std::vector<std::string> down;
  down.reserve(static_cast<std::size_t>(block.height));
  for (int y = 0; y < block.height; ++y) down.push_back(weights('y', y));

  for (int x = 0; x < block.width; ++x) {
    const std::string across = weights('x', x);
    std::map<int, std::string> rows;
    for (int row = -1; row <= (block.height - 1) / factor + 1; ++row) {
      std::array<std::string, 3> taps;
      int column = x / factor - 1;
      for (std::string& tap : taps) tap = value(input, cells, {column++, row});
      rows[row] = declare("vec4", fmt::format("mat3x4({}) * {}", fmt::join(taps, ", "), across));
    }
    for (int y = 0; y < block.height; ++y) {
      const int row = y / factor;
      origin.values[{step, {x, y}}] =
          result(step, fmt::format("mat3x4({}, {}, {}) * {}", rows[row - 1], rows[row],
                                   rows[row + 1], down[static_cast<std::size_t>(y)]));
    }
  }
}

std::vector<Point> pixels_of(const Block& block) {
  std::vector<Point> pixels;
  for (int y = 0; y < block.size.height; ++y) {
    for (int x = 0; x < block.size.width; ++x) pixels.push_back({x, y * block.row_stride});
  }
  return pixels;
}

}  // namespace postfx
