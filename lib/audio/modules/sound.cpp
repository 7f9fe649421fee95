#include <sndfile.h>

#include <cmath>
#include <memory>
#include <utility>

#include "audio/loudness.h"
#include "base/error.h"

namespace postfx {
namespace {

constexpr int kBlockLength = 50;

Loudness read_sound(const Path& path) {
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open(path.c_str(), SFM_READ, &info),
                                                         sf_close);
  if (!file) throw Error(sf_strerror(nullptr));
  Loudness loudness{static_cast<double>(info.samplerate) / kBlockLength};
  const std::size_t block = kBlockLength * static_cast<std::size_t>(info.channels);
  std::vector<float> samples(block * 256);
  for (sf_count_t count = 0;
       (count = sf_read_float(file.get(), samples.data(), std::ssize(samples))) > 0;) {
    for (std::size_t i = 0; std::cmp_less(i, count); ++i) {
      if (i % block == 0) loudness.energy_before.push_back(loudness.energy_before.back());
      const double sample = std::isfinite(samples[i]) ? samples[i] : 0;
      loudness.energy_before.back() += sample * sample / static_cast<double>(block);
    }
  }
  if (sf_error(file.get()) != SF_ERR_NO_ERROR) throw Error(sf_strerror(file.get()));
  return loudness;
}

}  // namespace
}  // namespace postfx

extern "C" __attribute__((visibility("default"))) const postfx::SoundReader postfx_sound =
    postfx::read_sound;
