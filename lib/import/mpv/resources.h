#pragma once

// The blocks that are not passes: TEXTURE, BUFFER and PARAM.

#include "graph/draw.h"
#include "graph/parameter.h"
#include "import/mpv/blocks.h"

namespace postfx::mpv {

/// What a pass gains by binding a TEXTURE or a BUFFER.
struct Resource {
  std::string declarations;
  std::optional<Binding> texture = {};
  Uniforms uniforms = {};
};

struct Setting {
  enum class Form { kUniform, kConstant, kMacro };

  Parameter parameter;
  std::string glsl_type = {};
  Form form = Form::kUniform;
};

Resource parse_texture(const Block& block);
Resource parse_buffer(const Block& block);
Setting parse_setting(const Block& block);

}  // namespace postfx::mpv
