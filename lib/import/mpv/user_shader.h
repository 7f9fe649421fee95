#pragma once

// A user shader's file, parsed.

#include "import/mpv/formula.h"
#include "import/mpv/resources.h"

namespace postfx::mpv {

/// A shift, in pixels.
using Offset = std::array<double, 2>;

struct Hook {
  struct Compute {
    Size block;
    Size threads;
  };

  Location where;
  std::string label = "hook";
  std::vector<std::string> stages = {};
  std::vector<std::string> binds = {};  ///< As written.
  std::string save = {};
  Formula width = {{"HOOKED.w"}};
  Formula height = {{"HOOKED.h"}};
  Formula when = {{"1"}};
  Offset offset = {};
  bool aligns = false;
  std::optional<Compute> compute = {};

  glsl::Source extensions = {};
  glsl::Source code = {};  ///< With a `main`.
  glsl::Names mentioned = {};
};

struct UserShader {
  Path path;
  std::vector<Hook> hooks = {};
  std::map<std::string, Resource> resources = {};
  std::vector<Setting> settings = {};
  glsl::Names textures = {};  ///< All that are hooked, bound or measured.
};

UserShader parse_user_shader(std::string_view text, const Path& path);

/// MAIN and MAINPRESUB are one stage, since nothing draws subtitles between them.
inline std::string canonical(const std::string& name) {
  return name == "MAINPRESUB" ? "MAIN" : name;
}

}  // namespace postfx::mpv
