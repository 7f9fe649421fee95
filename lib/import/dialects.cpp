#include "import/dialects.h"

#include <vector>

#include "import/glsl/plain.h"
#include "import/isf/isf.h"
#include "import/jxs/jxs.h"
#include "import/mpv/mpv.h"
#include "import/retroarch/retroarch.h"
#include "import/shadertoy/shadertoy.h"
#include "import/touchdesigner/touchdesigner.h"
#include "import/transition/transition.h"

namespace postfx {

std::span<const Dialect> foreign_dialects() {
  static const std::vector<Dialect> kDialects = {
      {"jxs", is_jxs, import_jxs},
      {"retroarch", retroarch::recognises, retroarch::import},
      {"mpv", mpv::recognises, mpv::import},
      {"isf", is_isf, import_isf},
      {"kodelife", is_kodelife_toy, import_kodelife},
      {"shadertoy", is_shadertoy, import_shadertoy},
      {"transition", is_transition, import_transition},
      {"touchdesigner", is_touchdesigner, import_touchdesigner},
      {"glsl", is_plain_glsl, import_plain_glsl},
      // What "glsl" finds out by itself, for a user to insist on.
      {"openframeworks", is_plain_glsl, import_openframeworks},
      {"glslviewer", is_plain_glsl, import_glslviewer},
  };
  return kDialects;
}

}  // namespace postfx
