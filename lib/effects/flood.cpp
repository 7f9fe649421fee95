#include "effects/flood.h"

#include "glsl/embedded.h"

namespace postfx {
namespace {

/// In pixels: 8 invocations of 4 each.
constexpr int kGroupSide = 32;

std::shared_ptr<const Program> program_of(const std::string& phase) {
  Program program;
  program.compute.append("#version 450\n#define " + phase);
  glsl::append_library(program.compute, "loops.glsl");
  glsl::append_library(program.compute, "flood.glsl");
  return std::make_shared<const Program>(std::move(program));
}

}  // namespace

DrawOp flood(Size size) {
  static const std::array kPhases = {program_of("LABEL"), program_of("JOIN"), program_of("READ")};
  using enum TexelFormat::Sample;
  DrawOp operation{
      .size = size, .format = {kUnorm8}, .draws = {}, .scratch = TexelFormat{kUint32, 1}};
  for (const auto& program : kPhases) {
    operation.draws.push_back(
        {.program = program,
         .textures = {{"marks", {std::size_t{0}, {.linear = false}}}},
         .groups = {ceil_div(size.width, kGroupSide), ceil_div(size.height, kGroupSide)}});
  }
  return operation;
}

}  // namespace postfx
