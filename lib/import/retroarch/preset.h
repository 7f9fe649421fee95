#pragma once

// The text of a .glslp or .slangp file, and of those that it refers to.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "graph/texels.h"

namespace postfx::retroarch {

/// One side of a pass's result.
struct Scale {
  enum class Of { kSource, kViewport, kAbsolute, kOriginal };

  Of of = Of::kSource;
  double factor = 1;
};

struct PresetPass {
  Path shader;
  Location named_at = {};
  Sampling input = {.linear = false, .wrap = Sampling::Wrap::kBorder};
  std::optional<std::array<Scale, 2>> scale = {};
  bool is_float = false;
  bool is_srgb = false;
  int frame_count_mod = 0;
  std::string alias = {};
};

struct Lookup {
  std::string name;
  Path file;
  Sampling sampling;
};

struct Preset {
  std::vector<PresetPass> passes;
  std::vector<Lookup> lookups = {};
  std::optional<std::size_t> feedback_pass = {};
  /// Every key that has a number, since any may be a parameter's.
  std::map<std::string, double, std::less<>> numbers = {};
};

bool is_preset(std::string_view text, const Path& path);
Preset parse_preset(std::string_view text, const Path& path);

/// The number that the text starts with. RetroArch ignores what follows, such as the f of "0.5f".
std::optional<double> leading_number(std::string_view text);

/// A path as presets and shaders write it, with either kind of slash.
Path path_beside(const Path& file, std::string_view written);

}  // namespace postfx::retroarch
