#pragma once

// A Shadertoy shader as its author set it up, from either kind of file.

#include <array>
#include <optional>
#include <vector>

#include "base/files.h"
#include "glsl/source.h"
#include "import/shadertoy/stock.h"

namespace postfx::shadertoy {

/// What one of a pass's four samplers reads, unless the user gives it a picture.
struct Channel {
  enum class Kind {
    kUnknown,  ///< A bare file does not say.
    kEmpty,
    kInput,
    kStock,
    kBuffer,
  };

  Kind kind = Kind::kEmpty;
  const Stock* stock = nullptr;
  std::string buffer = {};  ///< Its letter.
  Sampling sampling = {};
  bool upright = true;  ///< The picture's bottom row is at v = 0.
  bool srgb = false;
  bool plays = false;  ///< It is a video or a sound, and so has a time.
};

struct Tab {
  std::string letter;  ///< Of a buffer; the image has none.
  glsl::Source code;   ///< The Common tab, and then its own.
  std::array<Channel, 4> channels = {};
};

struct Toy {
  std::string title;
  std::string notes;
  std::vector<Tab> tabs;  ///< In the order in which they run, the image last.
  bool is_bare = false;
};

bool is_export(std::string_view text);
Toy read_export(std::string_view text, const Path& path);
Toy read_bare(std::string_view text, const Path& path);

}  // namespace postfx::shadertoy
