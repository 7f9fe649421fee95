#pragma once

// A preset with its shaders loaded, and with what each name in them stands for.

#include "import/retroarch/preset.h"
#include "import/retroarch/shader.h"

namespace postfx::retroarch {

/// A picture that a pass can read.
struct Origin {
  enum class Kind {
    kHistory,   ///< The preset's input, `index` frames ago.
    kOutput,    ///< Of an earlier pass.
    kFeedback,  ///< Of any pass, in the frame before.
    kLookup,
  };

  Kind kind = Kind::kHistory;
  std::size_t index = 0;

  bool operator==(const Origin&) const = default;
};

inline Origin input_of(std::size_t pass) {
  return pass == 0 ? Origin{} : Origin{Origin::Kind::kOutput, pass - 1};
}

struct Link {
  PresetPass settings;
  Shader shader;
  std::map<std::string, Origin> textures = {};
  std::map<std::string, Origin> sizes = {};
  std::map<std::string, Origin> padded_sizes = {};
  std::map<std::string, Origin> coordinates = {};  ///< Attributes.
};

struct Chain {
  std::vector<Link> links;
  std::vector<Lookup> lookups;
};

/// Fills in what each link's shader reads.
void resolve_names(Chain& chain, std::optional<std::size_t> feedback_pass);

}  // namespace postfx::retroarch
