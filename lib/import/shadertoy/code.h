#pragma once

#include <array>

#include "graph/effect.h"

namespace postfx::shadertoy {

/// One tab's text, made ready to run.
class Code {
 public:
  explicit Code(const glsl::Source& authors);

  /// For channels of these shapes.
  [[nodiscard]] Draw draw(const std::array<TextureShape, 4>& shapes) const;
  [[nodiscard]] bool mentions(std::string_view word) const { return mentioned_.contains(word); }
  /// For the uniforms that it declares itself, and those of Ghostty that it uses.
  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  glsl::Names mentioned_;
  std::vector<Parameter> parameters_;
  glsl::Source head_;
  glsl::Source rest_;
};

/// Whether the text is Shadertoy's, and not a complete shader for another host that has merely kept
/// the name `mainImage`.
bool is_tab(std::string_view text);

}  // namespace postfx::shadertoy
