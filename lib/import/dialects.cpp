#include "import/dialects.h"

#include <vector>

namespace postfx {

std::span<const Dialect> foreign_dialects() {
  static const std::vector<Dialect> kDialects = {};
  return kDialects;
}

}  // namespace postfx
