#include "image/channels.h"

#include <bit>
#include <cstring>
#include <utility>

#include "base/simd.h"

namespace postfx {
namespace {

using Lanes = std::uint8_t __attribute__((vector_size(16)));

template <class Sample>
Sample sample_at(const std::uint8_t* bytes, std::size_t index) {
  Sample sample;
  std::memcpy(&sample, bytes + index * sizeof sample, sizeof sample);
  return sample;
}

template <class Sample, std::size_t kChannels>
void unpack(const std::uint8_t* __restrict in, Sample* __restrict out, std::size_t width) {
  constexpr bool kGrey = kChannels < 3;
  std::size_t x = 0;
  if constexpr (sizeof(Sample) == 1 && kChannels == 3) {
    // The commonest case, four pixels a shuffle.
    constexpr Lanes kAlpha = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    for (; x + 4 <= width; x += 4) {
      const auto rgb = sample_at<Lanes>(in + 3 * x, 0);
      const Lanes rgba = kAlpha | __builtin_shufflevector(rgb, rgb, 0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8,
                                                          8, 9, 10, 11, 11);
      std::memcpy(out + 4 * x, &rgba, sizeof rgba);
    }
  }
  for (; x < width; ++x) {
    for (std::size_t c = 0; c < 3; ++c) {
      out[4 * x + c] = sample_at<Sample>(in, kChannels * x + (kGrey ? 0 : c));
    }
    out[4 * x + 3] = kChannels % 2 == 0 ? sample_at<Sample>(in, kChannels * x + kChannels - 1)
                                        : kFullScale<Sample>;
  }
}

template <class Sample, std::size_t kChannels>
void pack(const Sample* __restrict in, std::uint8_t* __restrict out, std::size_t width) {
  std::size_t x = 0;
  if constexpr (sizeof(Sample) == 1 && kChannels == 3) {
    for (; x + 4 <= width; x += 4) {
      const auto rgba = sample_at<Lanes>(in + 4 * x, 0);
      const Lanes rgb =
          __builtin_shufflevector(rgba, rgba, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
      std::memcpy(out + 3 * x, &rgb, sizeof rgb);
    }
  }
  for (; x < width; ++x) {
    for (std::size_t c = 0; c < kChannels; ++c) {
      const std::size_t source = kChannels == 2 && c == 1 ? 3 : c;
      std::memcpy(out + (kChannels * x + c) * sizeof(Sample), in + 4 * x + source, sizeof(Sample));
    }
  }
}

/// Calls `visitor` with the sample type and the channel count as compile-time values.
template <class Visitor>
void with_layout(Depth depth, int channels, Visitor visitor) {
  with_sample_type(depth, [&](auto sample) {
    if (channels == 1) visitor(sample, std::integral_constant<std::size_t, 1>{});
    if (channels == 2) visitor(sample, std::integral_constant<std::size_t, 2>{});
    if (channels == 3) visitor(sample, std::integral_constant<std::size_t, 3>{});
    if (channels == 4) visitor(sample, std::integral_constant<std::size_t, 4>{});
  });
}

template <class Test>
bool every_pixel(const Image& image, Test test) {
  return with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    for (int y = 0; y < image.height(); ++y) {
      const auto* row = image.row<Sample>(y);
      unsigned failures = 0;  // counted rather than returned at once, so that the loop vectorises
      for (std::ptrdiff_t x = 0; x < image.width(); ++x) failures += test(row + 4 * x) ? 0U : 1U;
      if (failures > 0) return false;
    }
    return true;
  });
}

}  // namespace

POSTFX_VECTORISED void unpack_row(const std::uint8_t* packed, int channels, Image& image, int y) {
  with_layout(image.depth(), channels, [&]<class Sample>(Sample, auto count) {
    unpack<Sample, count.value>(packed, image.row<Sample>(y),
                                static_cast<std::size_t>(image.width()));
  });
}

POSTFX_VECTORISED void pack_row(const Image& image, int y, int channels, std::uint8_t* packed) {
  with_layout(image.depth(), channels, [&]<class Sample>(Sample, auto count) {
    pack<Sample, count.value>(image.row<Sample>(y), packed,
                              static_cast<std::size_t>(image.width()));
  });
}

POSTFX_VECTORISED void swap_big_endian_16(std::uint8_t* samples, std::size_t bytes) {
  if constexpr (std::endian::native == std::endian::little) {
    for (std::size_t i = 0; i < bytes / 2; ++i) std::swap(samples[2 * i], samples[2 * i + 1]);
  }
}

POSTFX_VECTORISED bool is_grey(const Image& image) {
  return every_pixel(image,
                     [](const auto* rgba) { return rgba[0] == rgba[1] && rgba[1] == rgba[2]; });
}

POSTFX_VECTORISED bool is_opaque(const Image& image) {
  return every_pixel(
      image, []<class Sample>(const Sample* rgba) { return rgba[3] == kFullScale<Sample>; });
}

}  // namespace postfx
