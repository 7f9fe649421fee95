// HEIC through libheif. OpenImageIO 2.4 drops the profile, which on a phone's photo is Display P3.

#include <fmt/format.h>
#include <libheif/heif.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/endian.h"
#include "image/channels.h"
#include "image/cicp.h"
#include "image/modules/boxes.h"
#include "image/modules/module.h"

namespace postfx {
namespace {

constexpr heif_chroma kWideRgba = std::endian::native == std::endian::little
                                      ? heif_chroma_interleaved_RRGGBBAA_LE
                                      : heif_chroma_interleaved_RRGGBBAA_BE;
constexpr int kWideBits = 10;

void check(const heif_error& error) {
  if (error.code != heif_error_Ok) throw Error(fmt::format("HEIF: {}", error.message));
}

auto new_context() {
  [[maybe_unused]] static const heif_error kStarted = heif_init(nullptr);
  return own(heif_context_alloc(), heif_context_free);
}

/// Copies a row of 16-bit samples from one full scale to another.
void rescale(const void* from, std::uint32_t from_white, void* to, std::uint32_t to_white,
             int width) {
  const auto* samples = static_cast<const std::uint16_t*>(from);
  std::transform(samples, samples + 4 * std::ptrdiff_t{width}, static_cast<std::uint16_t*>(to),
                 [&](std::uint32_t sample) {
                   return static_cast<std::uint16_t>(
                       (std::min(sample, from_white) * to_white + from_white / 2) / from_white);
                 });
}

std::optional<heif_color_profile_nclx> nclx_of(const heif_image_handle* handle) {
  heif_color_profile_nclx* nclx = nullptr;
  if (heif_image_handle_get_nclx_color_profile(handle, &nclx).code == heif_error_Ok)
    return *own(nclx, heif_nclx_color_profile_free);
  // libheif 1.15.1 leaves us the profile even when it refuses its codes. Others may have freed it.
  if (nclx != nullptr && heif_get_version_number() == 0x010F0100)
    heif_nclx_color_profile_free(nclx);
  return std::nullopt;
}

Metadata read_metadata(const heif_image_handle* handle) {
  Metadata metadata;
  std::vector<heif_item_id> ids(
      static_cast<std::size_t>(heif_image_handle_get_number_of_metadata_blocks(handle, nullptr)));
  heif_image_handle_get_list_of_metadata_block_IDs(handle, nullptr, ids.data(),
                                                   static_cast<int>(ids.size()));
  for (const heif_item_id id : ids) {
    std::string block(heif_image_handle_get_metadata_size(handle, id), '\0');
    check(heif_image_handle_get_metadata(handle, id, block.data()));
    if (std::string_view(heif_image_handle_get_metadata_type(handle, id)) == "Exif" &&
        block.size() >= 4) {
      // It starts with the distance to the TIFF header.
      metadata.exif = block.substr(
          std::min(block.size(), 4 + std::size_t{load_uint(bytes_of(block).data(), 4)}));
    } else if (std::string_view(heif_image_handle_get_metadata_content_type(handle, id)) ==
               "application/rdf+xml") {
      metadata.xmp = block;
    }
  }
  metadata.icc.resize(heif_image_handle_get_raw_color_profile_size(handle));
  if (!metadata.icc.empty()) {
    check(heif_image_handle_get_raw_color_profile(handle, metadata.icc.data()));
  } else if (const auto nclx = nclx_of(handle)) {
    describe_by_cicp(metadata, {nclx->color_primaries, nclx->transfer_characteristics});
  }
  return metadata;
}

/// Only lossless files are coded as RGB.
bool is_lossless(const heif_image_handle* handle) {
  const auto nclx = nclx_of(handle);
  return nclx && nclx->matrix_coefficients == heif_matrix_coefficients_RGB_GBR;
}

Image decode_image(const heif_image_handle* handle, ImageAllocator& allocator) {
  allocator.check(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle));
  const bool wide = heif_image_handle_get_luma_bits_per_pixel(handle) > 8;
  heif_image* decoded = nullptr;
  check(heif_decode_image(handle, &decoded, heif_colorspace_RGB,
                          wide ? kWideRgba : heif_chroma_interleaved_RGBA, nullptr));
  const auto release = own(decoded, heif_image_release);
  Image image = allocator.allocate(
      {.size = {heif_image_get_width(decoded, heif_channel_interleaved),
                heif_image_get_height(decoded, heif_channel_interleaved)},
       .depth = wide ? Depth::kUint16 : Depth::kUint8,
       .alpha = heif_image_handle_has_alpha_channel(handle) != 0,
       .encoding = {.premultiplied = heif_image_handle_is_premultiplied_alpha(handle) != 0}});
  const std::uint32_t white =
      (1U << heif_image_get_bits_per_pixel_range(decoded, heif_channel_interleaved)) - 1;
  int stride = 0;
  const std::uint8_t* row =
      heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
  for (int y = 0; y < image.height(); ++y, row += stride) {
    if (wide) {
      rescale(row, white, image.row(y), 0xFFFF, image.width());
    } else {
      std::memcpy(image.row(y), row, image.row_bytes());
    }
  }
  return image;
}

/// Phones put a motion photo's video in a top-level box of its own.
bool holds_video(Bytes file) {
  return std::ranges::any_of(
      boxes_in(file), [](const Box& box) { return box.type == "moov" || box.type == "mpvd"; });
}

Picture decode(Bytes file, const Format& /*format*/, ImageAllocator& allocator) {
  const auto context = new_context();
  check(
      heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr));
  std::vector<heif_item_id> ids(
      static_cast<std::size_t>(heif_context_get_number_of_top_level_images(context.get())));
  heif_context_get_list_of_top_level_image_IDs(context.get(), ids.data(),
                                               static_cast<int>(ids.size()));
  if (ids.empty()) throw Error("it holds no still picture");
  Picture picture;
  for (const heif_item_id id : ids) {
    heif_image_handle* handle = nullptr;
    check(heif_context_get_image_handle(context.get(), id, &handle));
    const auto release = own(handle, heif_image_handle_release);
    // libheif has applied the file's own rotation, which overrules its EXIF.
    picture.frames.push_back({decode_image(handle, allocator), 0, 1});
    if (heif_image_handle_is_primary_image(handle) != 0) {
      picture.metadata = read_metadata(handle);
      picture.lossless = is_lossless(handle);
    }
    if (heif_image_handle_has_depth_image(handle) != 0) picture.left_out = "a depth map";
  }
  if (holds_video(file)) picture.left_out = "a video";
  return picture;
}

auto coded_image(const Image& image) {
  const bool wide = image.depth() == Depth::kUint16;
  const bool alpha = image.description().alpha;
  const heif_chroma wide_chroma =
      alpha ? kWideRgba : static_cast<heif_chroma>(kWideRgba - 1);  // RRGGBB
  heif_image* created = nullptr;
  check(heif_image_create(image.width(), image.height(), heif_colorspace_RGB,
                          wide    ? wide_chroma
                          : alpha ? heif_chroma_interleaved_RGBA
                                  : heif_chroma_interleaved_RGB,
                          &created));
  auto coded = own(created, heif_image_release);
  check(heif_image_add_plane(created, heif_channel_interleaved, image.width(), image.height(),
                             wide ? kWideBits : 8));
  int stride = 0;
  std::uint8_t* row = heif_image_get_plane(created, heif_channel_interleaved, &stride);
  Buffer packed(image.row_bytes());
  for (int y = 0; y < image.height(); ++y, row += stride) {
    pack_row(image, y, alpha ? 4 : 3, packed.data());
    if (wide) rescale(packed.data(), 0xFFFF, packed.data(), (1U << kWideBits) - 1, image.width());
    std::memcpy(row, packed.data(), image.row_bytes() / 4 * (alpha ? 4 : 3));
  }
  return coded;
}

Buffer encode(const Picture& picture, const Format& /*format*/, const EncodeOptions& options) {
  const Metadata& metadata = picture.metadata;
  const auto context = new_context();
  heif_encoder* encoder = nullptr;
  check(heif_context_get_encoder_for_format(context.get(), heif_compression_HEVC, &encoder));
  const auto release_encoder = own(encoder, heif_encoder_release);
  const bool lossless = options.lossless(picture);
  check(heif_encoder_set_lossy_quality(encoder, options.lossy_quality()));
  check(heif_encoder_set_lossless(encoder, lossless ? 1 : 0));
  if (lossless) check(heif_encoder_set_parameter(encoder, "chroma", "444"));
  check(heif_encoder_set_parameter(encoder, "preset", "fast"));

  const auto coded = coded_image(picture.image());
  const auto nclx = own(heif_nclx_color_profile_alloc(), heif_nclx_color_profile_free);
  const auto settings = own(heif_encoding_options_alloc(), heif_encoding_options_free);
  const std::optional<Cicp> kept = kept_cicp(metadata);
  if (kept || lossless) {
    const Cicp cicp = kept.value_or(Cicp{});
    nclx->color_primaries = static_cast<heif_color_primaries>(cicp.primaries);
    nclx->transfer_characteristics = static_cast<heif_transfer_characteristics>(cicp.transfer);
    if (lossless) nclx->matrix_coefficients = heif_matrix_coefficients_RGB_GBR;
    settings->output_nclx_profile = nclx.get();
    settings->macOS_compatibility_workaround_no_nclx_profile = 0;
    settings->save_two_colr_boxes_when_ICC_and_nclx_available = 1;
    check(heif_image_set_nclx_color_profile(coded.get(), nclx.get()));
  }
  if (!metadata.icc.empty()) {
    check(heif_image_set_raw_color_profile(coded.get(), "prof", metadata.icc.data(),
                                           metadata.icc.size()));
  }
  heif_image_handle* handle = nullptr;
  check(heif_context_encode_image(context.get(), coded.get(), encoder, settings.get(), &handle));
  const auto release_handle = own(handle, heif_image_handle_release);
  if (!metadata.exif.empty()) {
    check(heif_context_add_exif_metadata(context.get(), handle, metadata.exif.data(),
                                         static_cast<int>(metadata.exif.size())));
  }
  if (!metadata.xmp.empty()) {
    check(heif_context_add_XMP_metadata(context.get(), handle, metadata.xmp.data(),
                                        static_cast<int>(metadata.xmp.size())));
  }

  Buffer file;
  heif_writer writer{
      1, [](heif_context*, const void* data, std::size_t size, void* out) {
        static_cast<Buffer*>(out)->append(Bytes{static_cast<const std::uint8_t*>(data), size});
        return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
      }};
  check(heif_context_write(context.get(), &writer, &file));
  return file;
}

std::string library() { return fmt::format("libheif {}", heif_get_version()); }

}  // namespace
}  // namespace postfx

const postfx::Codec postfx_codec = {postfx::decode, postfx::encode, postfx::library};
