#include "image/jpeg/shrink.h"

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "image/metadata/exif.h"

namespace postfx::jpeg {
namespace {

/// A size that the transform can give, and the least shrink after which the most detailed of the
/// Kodak photographs is still 41 dB from a whole decode's result.
struct Scale {
  int eighths;
  double least_shrink;
};
constexpr std::array<Scale, 4> kScales = {{{1, 20}, {2, 7}, {4, 3}, {5, 2.25}}};

/// At a half and a quarter, libjpeg gives the means of cells, which alias the frequencies that no
/// longer fit and dull the rest. The quantisation table can drop the ones and restore the others.
void filter_table(JQUANT_TBL& table, int kept) {
  const auto gain = [&](int frequency) {
    const double angle = std::numbers::pi * frequency / (2 * DCTSIZE);
    const double cell = static_cast<double>(DCTSIZE) / kept;
    return frequency == 0     ? 1
           : frequency < kept ? cell * std::sin(angle) / std::sin(cell * angle)
                              : 0;
  };
  for (int i = 0; i < DCTSIZE2; ++i) {
    const double step = table.quantval[i] * gain(i % DCTSIZE) * gain(i / DCTSIZE);
    table.quantval[i] = static_cast<UINT16>(std::lround(std::min(step, 32767.0)));
  }
}

// A component that already has a copy of its table when its first scan starts keeps that copy.
void filter_components(jpeg_decompress_struct& decoder) {
  for (jpeg_component_info* component :
       std::span(decoder.cur_comp_info, static_cast<std::size_t>(decoder.comps_in_scan))) {
    const int kept = component->DCT_scaled_size;
    const int number = component->quant_tbl_no;
    if ((kept != 2 && kept != 4) || number >= NUM_QUANT_TBLS ||
        decoder.quant_tbl_ptrs[number] == nullptr)
      continue;
    component->quant_table = jpeg_alloc_quant_table(reinterpret_cast<j_common_ptr>(&decoder));
    *component->quant_table = *decoder.quant_tbl_ptrs[number];
    filter_table(*component->quant_table, kept);
  }
}

}  // namespace

Picture::Shrink choose_shrink(jpeg_decompress_struct& decoder, const Metadata& metadata,
                              const ImageAllocator& allocator) {
  if (!allocator.coming_shrink) return {};
  const int orientation = exif_orientation(metadata.exif);
  Size size{static_cast<int>(decoder.image_width), static_cast<int>(decoder.image_height)};
  if (orientation > 4) std::swap(size.width, size.height);
  const double shrink = allocator.coming_shrink(size);
  for (const auto [eighths, least_shrink] : kScales) {
    // Turning would move a part-filled cell to the wrong side.
    const bool fills = size.width * eighths % 8 == 0 && size.height * eighths % 8 == 0;
    if (shrink < least_shrink || (orientation > 1 && !fills)) continue;
    decoder.scale_num = static_cast<unsigned>(eighths);
    decoder.scale_denom = 8;
    jpeg_calc_output_dimensions(&decoder);
    filter_components(decoder);
    return {8.0 / eighths, size};
  }
  return {};
}

}  // namespace postfx::jpeg
