#include "import/dialects.h"

#include <vector>

#include "import/isf/isf.h"
#include "import/mpv/mpv.h"
#include "import/retroarch/retroarch.h"
#include "import/shadertoy/shadertoy.h"
#include "import/transition/transition.h"

namespace postfx {

std::span<const Dialect> foreign_dialects() {
  static const std::vector<Dialect> kDialects = {
      {"retroarch", retroarch::recognises, retroarch::import},
      {"mpv", mpv::recognises, mpv::import},
      {"isf", is_isf, import_isf},
      {"shadertoy", is_shadertoy, import_shadertoy},
      {"transition", is_transition, import_transition},
  };
  return kDialects;
}

}  // namespace postfx
