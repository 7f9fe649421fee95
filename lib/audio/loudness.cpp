#include "audio/loudness.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/module.h"

namespace postfx {

Loudness Loudness::read(const Path& file) {
  try {
    return (*static_cast<const SoundReader*>(module_symbol("sound", "postfx_sound")))(file);
  } catch (const Error& error) {
    throw error.within(file.string());
  }
}

double Loudness::level(double from, double seconds) const {
  const auto energy_until = [&](double time) {
    const double block =
        std::clamp(time * blocks_per_second, 0.0, static_cast<double>(energy_before.size() - 1));
    return std::lerp(energy_before[static_cast<std::size_t>(block)],
                     energy_before[static_cast<std::size_t>(std::ceil(block))],
                     block - std::floor(block));
  };
  return std::min(1.0, std::sqrt((energy_until(from + seconds) - energy_until(from)) /
                                 (seconds * blocks_per_second)));
}

}  // namespace postfx
