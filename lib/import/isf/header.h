#pragma once

// The JSON at the top of an ISF file.

#include <memory>
#include <optional>

#include "graph/parameter.h"

namespace postfx::isf {

/// Something that the host declares for the shader: an input, or an imported picture.
struct Input {
  std::string glsl_type;
  Parameter parameter;
  Value menu = {};  ///< The only values that it may have, if any.
  /// What a sampler reads unless it is given a picture. Without one, that is the pass's input.
  std::shared_ptr<const Table> table = {};
};

struct Step {
  std::string target;  ///< May be empty.
  bool persistent = false;
  bool is_float = false;
  /// Expressions of WIDTH, HEIGHT and the inputs, without their dollar signs.
  std::string width = "WIDTH";
  std::string height = "HEIGHT";
};

struct Header {
  std::string description;
  std::string credit;
  std::vector<Input> inputs;
  std::string primary;      ///< The image input that gets the pass's input, if there is one.
  std::vector<Step> steps;  ///< At least one.
};

/// The inside of the text's first block comment, if that is a JSON object.
std::optional<std::string_view> find_header(std::string_view text);

Header read_header(std::string_view text, const Path& path);

}  // namespace postfx::isf
