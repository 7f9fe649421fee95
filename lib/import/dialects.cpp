#include "import/dialects.h"

#include <vector>

#include "import/mpv/mpv.h"
#include "import/retroarch/retroarch.h"

namespace postfx {

std::span<const Dialect> foreign_dialects() {
  static const std::vector<Dialect> kDialects = {
      {"retroarch", retroarch::recognises, retroarch::import},
      {"mpv", mpv::recognises, mpv::import},
  };
  return kDialects;
}

}  // namespace postfx
