#include "import/glsl/buffers.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "glsl/tokens.h"

namespace postfx::plain {
namespace {

constexpr std::size_t kMostBuffers = 12;

Buffer buffer_of(bool is_double, int number, const Stages& stages) {
  Buffer buffer{fmt::format("{}BUFFER_{}", is_double ? "DOUBLE_" : "", number),
                fmt::format("u_{}uffer{}", is_double ? "doubleB" : "b", number)};
  const DeclaredUniform* declared = stages.uniform(buffer.sampler);
  if (declared == nullptr || declared->comment.empty()) return buffer;
  const std::string_view word = words(declared->comment).front();
  buffer.size = parse_size(word);
  buffer.scale = parse_number(word).value_or(1);
  if (buffer.scale <= 0 || buffer.scale > 16)
    throw Error(declared->location, "a buffer's scale must be above 0, and at most 16");
  return buffer;
}

}  // namespace

Size Buffer::size_in(Size frame) const {
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(side * scale)); };
  return size.value_or(Size{scaled(frame.width), scaled(frame.height)});
}

Passes passes_of(const glsl::Source& fragment, const Stages& stages) {
  static const std::regex kBuffer(R"((DOUBLE_)?BUFFER_(\d{1,3}))");
  static const std::regex kLacking(R"((CONVOLUTION_)?PYRAMID_\d+|FLOOD_\d+|SCENE_BUFFER_\d+)");
  const std::string_view code = fragment.text();
  const std::vector<glsl::Token> tokens = glsl::tokenize(code);
  std::set<std::pair<bool, int>> found;
  Passes passes;
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    const std::string_view test = tokens[tokens[i - 1].text == "(" ? i - 2 : i - 1].text;
    if (!tokens[i].in_directive || (test != "ifdef" && test != "defined")) continue;
    const std::string macro(tokens[i].text);
    passes.has_postprocessing = passes.has_postprocessing || macro == "POSTPROCESSING";
    if (std::smatch match; std::regex_match(macro, match, kBuffer))
      found.emplace(match[1].matched, std::stoi(match[2]));
    if (std::regex_match(macro, kLacking) || found.size() > kMostBuffers) {
      throw Error(fragment.locate(glsl::line_at(code, tokens[i].start_in(code))),
                  found.size() > kMostBuffers
                      ? fmt::format("it is over the limit of {} buffers", kMostBuffers)
                      : fmt::format("glslViewer's {} pass is not supported", macro));
    }
  }
  for (const auto& [is_double, number] : found)
    passes.buffers.push_back(buffer_of(is_double, number, stages));
  return passes;
}

}  // namespace postfx::plain
