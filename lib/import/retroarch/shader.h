#pragma once

// One .glsl or .slang file, made into a desktop GLSL program.

#include "glsl/foreign.h"
#include "graph/draw.h"
#include "graph/parameter.h"

namespace postfx::retroarch {

enum class Language { kGlsl, kSlang };

/// A `#pragma parameter`.
struct Knob {
  std::string name;
  std::string label;
  double initial = 0;
  Parameter::Range range = {};
};

struct Shader {
  Language language = Language::kGlsl;
  std::shared_ptr<const Program> program = {};
  std::vector<Knob> knobs = {};
  std::string alias = {};
  std::optional<TexelFormat> format = {};
  glsl::Names mentioned = {};
  glsl::Names samplers = {};
  glsl::Renames renames = {};  ///< What the program calls those names that GLSL has taken.
};

/// Nothing, if the file is neither.
std::optional<Language> language_of(std::string_view text, const Path& path);

/// `aliases` are those of the whole preset.
Shader load_shader(std::string_view text, const Path& path,
                   const std::vector<std::string>& aliases);

/// That of shaders/lib/retroarch/stock.glsl.
const std::shared_ptr<const Program>& stock_program();

}  // namespace postfx::retroarch
