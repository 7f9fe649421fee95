#pragma once

#include "import/stages/stages.h"

namespace postfx::jxs {

struct Param {
  std::string name;
  std::string type;
  std::string help;
  std::string state;  ///< What the host supplies, if anything.
  std::string transform;
  Value preset;
  Location location;
};

/// A picture that the document loads onto a unit.
struct Texture {
  std::string file;  ///< From the document's folder; empty if it names none.
  bool is_rectangle = true;
  Sampling sampling;
};

/// A JXS file, with the programs of its most modern GLSL and of the one before.
struct Document {
  std::string description;
  std::vector<Param> params;
  std::map<int, Texture> textures;
  StageSources sources;
  std::optional<StageSources> older;
  std::map<std::string, std::string> geometry;  ///< The attributes of its geometry program.
};

Document read_document(std::string_view text, const Path& path);

}  // namespace postfx::jxs
